import { baseName } from '../../../../shared/format/path'
import type { Agreement } from '../../../../shared/models/writing'
import { hasPlaceholderNotes, writerOf } from '../../dialects/notes/traits'
import {
  type NotesFacts,
  reconstructedFor,
  replaceNotes,
  rulesOf,
  writeNotes,
  writeNotesFile,
} from '../../dialects/notes/write'
import { isTracked } from '../../git/files'
import { readStatus } from '../../git/status'
import { OWNER_ONLY_FILE } from '../../system/files'
import { shellQuote } from '../../system/programs'
import { isEmptyDraft } from '../draft'
import { type SeenFile, textOf } from '../files'
import { ignoring } from '../git-snapshot'
import { type Job, shown } from '../job'
import { declining, NOTHING_TO_SAY, type Plan, writingHandoff } from '../plan'
import { askIfOtherDialect, askToReplace, type OldHandoff, oldHandoffIn } from '../replacing'
import { BACKUPS, CURRENT, HISTORY, PINNED, see } from './folder'
import { rotating } from './history'
import { lockNotes } from './lock'
import { turnLogOf } from './lost-session'
import { reconstructionOf } from './reconstruction'
import { restamp } from './restamp'

type Content = Pick<Plan, 'text' | 'changes' | 'agreements' | 'warnings'>

export async function planNotes(job: Job): Promise<Plan> {
  const { context, worktree, target, draft } = job
  const file = see(worktree, CURRENT)
  const old = oldHandoffIn(context, file)
  const lifecycle = {
    file,
    lock: () => lockNotes(worktree, context.signal),
    finish: () => restamp(context, job),
  }
  const saved = `saved to ${shown(context, file.path)}.`
  if (target.purpose === 'new') {
    if (isEmptyDraft(draft)) return declining(file, NOTHING_TO_SAY)
    const content = await newHandoff(job, file, old, writeNotes(draft, null))
    return {
      ...lifecycle,
      ...content,
      agreements: [...content.agreements, ...askIfJustRecovered(job, old)],
      report: [`Handoff ${saved}`],
    }
  }

  const isToFill =
    old !== null && (hasPlaceholderNotes(old.text) || reconstructedFor(old.text) === target.session)
  const log = turnLogOf(worktree, target.session)
  const notes = writeNotes(draft, await reconstructionOf(job, log, isToFill || !old ? null : file))
  const content =
    (isToFill && filledIn(job, old, notes)) || (await newHandoff(job, file, old, notes))
  const whose = `Notes for ${target.session === null ? 'the lost session' : `session ${target.session}`}`
  return {
    ...lifecycle,
    ...content,
    agreements: [
      ...content.agreements,
      { id: 'notes', question: `The ${whose} are reconstructed. Are they right?` },
    ],
    report: [`${whose}, ${saved}`, '', ...notes.split('\n')],
  }
}

/** The snapshot stays as the hook wrote it. Null if the file has no place for Notes. */
function filledIn({ context, target }: Job, old: OldHandoff, notes: string): Content | null {
  const bytes = old.file.bytes && replaceNotes(old.file.bytes, notes)
  if (!bytes) return null
  const hook = writerOf(old.text)
  const isCorrected =
    !hasPlaceholderNotes(old.text) && old.writer === null && target.session !== null
  return {
    text: bytes.toString(),
    changes: [{ ...writingHandoff(old.file, ''), bytes, mode: OWNER_ONLY_FILE }],
    agreements: isCorrected
      ? [askToReplace(context, old, 'has Notes that may have been corrected by hand')]
      : [],
    warnings:
      hook === null || hook === target.session
        ? []
        : [`The snapshot above the Notes is from session ${hook}.`],
  }
}

async function newHandoff(
  job: Job,
  file: SeenFile,
  old: OldHandoff | null,
  notes: string,
): Promise<Content> {
  const { context, worktree, target, atMs } = job
  const ignored = await ignoring(job, [CURRENT, HISTORY, BACKUPS, PINNED])
  const git = (words: string[]): string => shellQuote(['git', '-C', worktree, ...words], 'linux')
  const text = writeNotesFile(notes, {
    root: worktree,
    name: baseName(worktree),
    sessionId: target.session,
    atMs,
    git: ignored.snapshot,
    inFlight: await documentsInFlight(job),
    verifyCommand: job.git
      ? `${git(['status'])} && ${git(['log', '--oneline', '-5'])}`
      : shellQuote(['ls', '-la', worktree], 'linux'),
    ...(await standingText(job, old)),
  })
  return {
    text,
    changes: [
      ...ignored.changes,
      ...rotating(worktree, file),
      { ...writingHandoff(file, text), mode: OWNER_ONLY_FILE },
    ],
    agreements: askIfOtherDialect(context, old, 'notes'),
    warnings: ignored.warnings,
  }
}

/** What git tracks came with the repository, and must not end up binding. */
async function standingText(
  { git, worktree, hide }: Job,
  old: OldHandoff | null,
): Promise<Pick<NotesFacts, 'pinned' | 'rules'>> {
  const isFromGit = async (file: string): Promise<boolean> => !!git && isTracked(git, file)
  const text = textOf(see(worktree, PINNED)).trim()
  return hide({
    pinned: text === '' ? null : { text, isTracked: await isFromGit(PINNED) },
    rules: old && !(await isFromGit(CURRENT)) ? rulesOf(old.text) : null,
  })
}

async function documentsInFlight({ git }: Job): Promise<string[]> {
  const files = git ? (await readStatus(git)).files : []
  return files
    .filter(({ path, state }) => /^docs\/.*\.md$/.test(path) && state !== 'deleted')
    .map(({ path }) => path)
}

/** The session has done nothing since, so a new handoff would only push its Notes into history. */
function askIfJustRecovered({ target, examination }: Job, old: OldHandoff | null): Agreement[] {
  if (!old || target.session === null || reconstructedFor(old.text) !== target.session) return []
  if (Date.parse(examination?.session.endedAt ?? '') > old.file.modifiedMs) return []
  return [
    {
      id: 'rotate',
      question: "This session's Notes were only just recovered. Move them into history already?",
    },
  ]
}
