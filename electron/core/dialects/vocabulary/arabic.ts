import type { Vocabulary } from './roles'

export const arabic: Vocabulary = {
  next: `الخطوة التالية, الخطوات التالية, الخطوات القادمة, المطلوب الآن`,
  remaining: `المتبقي, المتبقية`,
  done: `ما تم, ^المنجز`,
  goal: `=الهدف`,
  summary: `=ملخص, =الملخص`,
  context: `=السياق, نظرة عامة`,
  state: `^الحالة`,
  date: `=التاريخ`,
  updated: `=آخر تحديث`,
  project: `=المشروع`,
  branch: `=الفرع`,
}
