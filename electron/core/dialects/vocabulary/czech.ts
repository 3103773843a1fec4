import type { Vocabulary } from './roles'

export const czech: Vocabulary = {
  next: `další kroky, další krok, co dál`,
  nextSession: `příští session, příští sezení`,
  remaining: `zbývá, k dodělání`,
  done: `hotovo, ^dokončeno`,
  partial: `rozpracováno`,
  decisions: `rozhodnutí`,
  questions: `otevřené otázky`,
  cautions: `známé problémy, pozor`,
  files: `soubory`,
  goal: `=cíl, =cíle`,
  summary: `=shrnutí`,
  context: `=přehled, o projektu`,
  state: `=stav, aktuální stav, stav projektu`,
  updated: `=aktualizováno, =poslední aktualizace`,
  branch: `=větev`,
  head: `=poslední commit`,

  filler: `aktuální, klíčové, důležité`,
  handoff: `předání`,
  aboutTheFile: `tento dokument, tento soubor`,
}
