import type { Vocabulary } from './roles'

export const italian: Vocabulary = {
  next: `prossimi passi, prossimo passo, prossime azioni, prossima azione, prima azione`,
  nextSession: `^prossima, ^prossimo, ^prossimi, ^prossime`,
  remaining: `da fare, cosa resta, cosa manca, ^in sospeso, punti aperti`,
  done: `^fatto, stato fatto, ^completato, lavoro svolto`,
  cautions: `trappole, attenzione, problemi noti, rischi`,
  goal: `=obiettivo, =obiettivi`,
  summary: `=riepilogo, =sintesi, =in breve`,
  context: `=contesto, =panoramica, ^cos'è`,
  state: `=stato, stato attuale, stato del`,
  updated: `=aggiornato, =ultimo aggiornamento`,
  head: `=ultimo commit`,
  project: `=progetto`,

  filler: `il, di, attuale, sessione, priorità`,
  aboutTheFile: `questo documento, questo file`,
}
