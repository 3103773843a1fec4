import type { Vocabulary } from './roles'

export const polish: Vocabulary = {
  next: `następne kroki, następny krok, kolejne kroki, kolejny krok, co dalej`,
  nextSession: `następna sesja, następnej sesji, następną sesję`,
  remaining: `do zrobienia, co zostało do, otwarte zadania`,
  done: `zrobione, co zrobiono, ^ukończone, ^wykonane`,
  partial: `w trakcie, w toku`,
  notDone: `nie zrobione`,
  decisions: `decyzje`,
  questions: `otwarte pytania`,
  cautions: `pułapki, znane problemy, znane ograniczenia, =uwaga`,
  files: `pliki`,
  goal: `=cel, =cele`,
  summary: `=podsumowanie`,
  context: `=kontekst, ^co to jest, cel projektu, o projekcie`,
  state: `=stan, aktualny stan, obecny stan, stan projektu`,
  updated: `=zaktualizowany, =zaktualizowano, =ostatnia aktualizacja`,
  branch: `=gałąź`,
  head: `=ostatni commit`,

  filler: `aktualny, kluczowe, ważne, sesji`,
  handoff: `przekazanie`,
  aboutTheFile: `ten dokument, ten plik`,
}
