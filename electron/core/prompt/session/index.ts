import type { PromptMaterial } from '../../../../shared/models/prompt'
import type { Examination, Work } from '../../recover/examine'
import type { UserChoices } from '../recovery'
import { type Entry, isFactUnticked, SECTIONS, withoutUntickedMentions } from './entries'
import { editedFiles, fileEntries, otherChangeEntries } from './files'
import { saidEntries } from './said'
import { nextEntries, openingEntries, stoppedEntries, type Viewpoint } from './state'

export interface SessionMaterial extends PromptMaterial {
  items: Entry[]
}

export type MaterialChoices = Pick<UserChoices, 'unticked' | 'projectRules'>

/** All that the session itself gives. What is unticked keeps its own item, and is in no other. */
export function workEntries(whole: Work, { unticked, projectRules }: MaterialChoices): Entry[] {
  const work = { ...whole, findings: withoutUntickedMentions(whole.findings, unticked) }
  const files = editedFiles(work).map((file) =>
    file.state === 'closed' && isFactUnticked(file.path, unticked)
      ? { ...file, state: 'open' as const }
      : file,
  )
  return [
    ...saidEntries(work.findings, projectRules),
    ...stoppedEntries(work),
    ...fileEntries(files),
    ...otherChangeEntries(work.otherChanges, files),
    ...nextEntries(work),
  ]
}

export function sessionMaterial(
  examination: Examination,
  viewpoint: Viewpoint,
  choices: MaterialChoices,
): SessionMaterial {
  const { session } = examination
  const entries = [...openingEntries(examination, viewpoint), ...workEntries(examination, choices)]
  return {
    sections: SECTIONS,
    items: [...new Map(entries.map((entry) => [entry.id, entry])).values()],
    readMore: `with \`baton show ${session.shortId} --outline\``,
    sources: [session.transcriptPath],
  }
}
