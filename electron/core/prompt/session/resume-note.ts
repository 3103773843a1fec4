import type { Examination } from '../../recover/examine'
import { ofKind } from '../../recover/findings/finding'
import { OWN_WORDING } from '../../transcripts/own-prompts'
import { section } from '../phrases'
import { render } from '../render'
import { entry } from './entries'
import { editedFiles, fileEntries } from './files'
import { ENDINGS, hasOtherBranch, unfinishedText, workspaceChanges } from './state'

const NOTE_TOKENS = 250

const SECTIONS = [
  section('opening', null, 'lines', 'note'),
  section('files', 'Your edits, as they are now', 'bullets', 'file'),
]

/** An agent that resumes its own conversation is not told what was cut off or has changed. */
export function resumeNote(examination: Examination): string | null {
  const { session, findings, edits, log, commitsSince, workspace } = examination
  // It saw its own errors and refusals, but not the outcome of a call that has no result.
  const news = edits.filter(({ verdict, isOnDisk }, at) => {
    const outcome = log.edits[at]?.outcome
    if (outcome === 'unanswered') return true
    return (
      outcome === 'succeeded' && verdict !== 'unknown' && (!isOnDisk || verdict === 'changed-since')
    )
  })
  const files = fileEntries(
    editedFiles({ ...examination, edits: news }).flatMap((file) =>
      file.state === 'undone' ? [] : { ...file, state: 'open' as const },
    ),
  )
  const hasMoved = !!commitsSince || (!!workspace?.status && hasOtherBranch(examination))
  const facts = [
    ...ofKind(findings, 'running', 'unapproved', 'subagent').map(unfinishedText),
    ...(hasMoved ? workspaceChanges(examination) : []),
  ]
  if (facts.length + files.length === 0 && session.ending !== 'cut-off') return null
  const lead = `This session ${ENDINGS[session.ending]}. ${OWN_WORDING.noteEnd}`
  const items = [lead, ...facts].map((text, rank) =>
    entry('opening', text, { priority: 100 - rank }),
  )
  const material = { sections: SECTIONS, items: [...items, ...files], sources: [] }
  return render({ ...material, readMore: 'with `baton recover`' }, NOTE_TOKENS).prompt
}
