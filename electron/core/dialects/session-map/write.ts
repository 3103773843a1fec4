import { format } from 'date-fns/format'
import type { HandoffDraft, WriteOptions } from '../../../../shared/models/writing'
import { blocks, bullets, labelled } from '../document/compose'
import { LABELS } from './labels'

export interface MapFacts {
  atMs: number
  role: WriteOptions['role']
  /** Files that the session made and git does not know yet. */
  untracked: string[]
  memoryFiles: string[]
  /** The result of the check for skill drift, or its refusal. */
  drift: string
}

const RESUME_HEADING = '## Resume'

export function writeSessionMap(draft: HandoffDraft, facts: MapFacts): string {
  const isOrchestrator = facts.role === 'orchestrator'
  const open = [...(isOrchestrator ? [] : draft.nextSteps), ...draft.partial, ...draft.notDone]
  const cited = (files: string[]): string[] => files.map((file) => `\`${file}\``)
  const list = (heading: string, texts: string[]): string =>
    blocks(heading, bullets(texts) || 'None.')
  const description = `What the task board cannot show, written ${format(facts.atMs, 'yyyy-MM-dd HH:mm')}`
  return `${blocks(
    `---\ntitle: Session map\ndescription: ${description}\n---`,
    '# Session map',
    'This file is disposable. The task board is the authority.',
    list('## State', [
      ...labelled(LABELS.goal, draft.goal === null ? [] : [draft.goal]),
      ...labelled(LABELS.open, [...new Set(open)]),
      ...labelled(LABELS.question, draft.questions),
      ...labelled(LABELS.decision, isOrchestrator ? [] : draft.decisions),
      ...labelled('Untracked, needs a commit', cited(facts.untracked)),
      ...labelled(LABELS.memory, cited(facts.memoryFiles)),
    ]),
    isOrchestrator && list('## Decisions taken under delegated authority', draft.decisions),
    list('## Mistakes worth not repeating', draft.failedApproaches),
    list('## Standing cautions', [...draft.cautions, facts.drift]),
    isOrchestrator && list(RESUME_HEADING, draft.nextSteps),
  )}\n`
}

/** Without the front matter, the title and Resume. */
export function wordsInBody(map: string): number {
  const [, body = ''] = map.split('\n# Session map\n')
  const [counted = ''] = body.split(`\n${RESUME_HEADING}\n`)
  return counted.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length
}
