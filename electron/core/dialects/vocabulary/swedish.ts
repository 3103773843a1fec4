import type { Vocabulary } from './roles'

export const swedish: Vocabulary = {
  next: `nästa steg`,
  nextSession: `nästa session`,
  remaining: `att göra, återstår, ^kvarstående`,
  done: `=klart, gjort, gjordes`,
  partial: `pågående`,
  decisions: `beslut`,
  questions: `öppna frågor`,
  cautions: `kända problem, fallgropar`,
  files: `=filer, viktiga filer`,
  goal: `=syfte`,
  summary: `=sammanfattning`,
  context: `=bakgrund, =översikt`,
  state: `nuläge, =läge`,
  updated: `=uppdaterad, =senast uppdaterad`,
  head: `=senaste commit`,

  handoff: `överlämning`,
  aboutTheFile: `detta dokument, den här filen, denna fil`,
}
