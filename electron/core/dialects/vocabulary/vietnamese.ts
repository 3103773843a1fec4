import type { Vocabulary } from './roles'

export const vietnamese: Vocabulary = {
  next: `bước tiếp theo, việc tiếp theo, bước kế tiếp, làm tiếp, =tiếp theo`,
  remaining: `còn lại, cần làm, chưa xong, tồn đọng, còn làm`,
  done: `đã làm, đã xong, đã hoàn thành`,
  cautions: `lưu ý, rủi ro, cảnh báo`,
  goal: `^mục tiêu`,
  summary: `=tóm tắt`,
  context: `=bối cảnh, ^tổng quan`,
  state: `trạng thái, hiện trạng`,
  date: `=ngày`,
  updated: `=cập nhật, =cập nhật lần cuối`,
  branch: `=nhánh`,

  filler: `hiện tại, các, việc`,
  handoff: `bàn giao`,
  aboutTheFile: `file này, tài liệu này`,
}
