import type { Vocabulary } from './roles'

export const indonesian: Vocabulary = {
  next: `langkah selanjutnya, langkah berikutnya, tugas berikutnya`,
  nextSession: `sesi berikutnya, sesi selanjutnya`,
  remaining: `belum selesai, perlu dikerjakan, sisa pekerjaan`,
  done: `sudah selesai, sudah dikerjakan, sudah dilakukan`,
  partial: `sedang dikerjakan`,
  decisions: `keputusan`,
  cautions: `catatan penting, masalah yang diketahui`,
  goal: `=tujuan`,
  summary: `=ringkasan`,
  context: `=konteks, =latar belakang`,
  state: `status saat ini, kondisi saat ini, status terkini`,
  date: `=tanggal`,
  updated: `=diperbarui, =terakhir diperbarui`,
  head: `=commit terakhir`,

  filler: `yang, sesi, penting`,
  handoff: `serah terima`,
  aboutTheFile: `dokumen ini, file ini`,
}
