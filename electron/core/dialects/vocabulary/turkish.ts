import type { Vocabulary } from './roles'

export const turkish: Vocabulary = {
  next: `sonraki adımlar, sonraki adım, sıradaki adımlar, sıradaki adım, sıradaki iş, sıradaki
    işler`,
  nextSession: `^sonraki, ^sıradaki, =devam`,
  remaining: `yapılacaklar, kalan işler, ^bekleyen, açık işler`,
  done: `yapılanlar, tamamlanan, tamamlananlar, ne yapıldı`,
  partial: `devam eden`,
  notDone: `yapılmayanlar`,
  decisions: `kararlar`,
  questions: `açık sorular`,
  cautions: `bilinen sorunlar, dikkat, tuzaklar, riskler`,
  files: `dosyalar`,
  goal: `=hedef, =amaç`,
  summary: `=özet, =proje özeti`,
  context: `=bağlam, =genel bakış`,
  state: `=durum, mevcut durum, güncel durum, son durum`,
  date: `=tarih`,
  updated: `=son güncelleme`,
  branch: `=dal`,
  head: `=son commit`,
  project: `=proje`,

  filler: `kritik, önemli, mevcut, oturum`,
  handoff: `devir notu, devir teslim, devam noktası`,
  aboutTheFile: `bu dosya, bu dosyayı, bu belge, bu doküman`,
}
