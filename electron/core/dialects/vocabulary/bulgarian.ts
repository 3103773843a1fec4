import type { Vocabulary } from './roles'

export const bulgarian: Vocabulary = {
  next: `следващи стъпки, следваща стъпка, какво следва`,
  nextSession: `^следващо, ^следваща, ^следващи`,
  remaining: `^остава, ^предстои, какво остава`,
  done: `направено, ^завършено`,
  questions: `отворени въпроси`,
  cautions: `известни проблеми`,
  files: `файлове`,
  goal: `=цел`,
  summary: `=обобщение`,
  state: `състояние`,
  updated: `=обновено, =последно обновяване`,

  filler: `текущо, сесия`,
  aboutTheFile: `този файл, този документ`,
}
