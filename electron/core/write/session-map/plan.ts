import { BatonError } from '../../../../shared/errors'
import type { Agreement, HandoffDraft } from '../../../../shared/models/writing'
import { fold } from '../../dialects/document/inline'
import { sessionMapName } from '../../dialects/session-map/traits'
import { wordsInBody, writeSessionMap } from '../../dialects/session-map/write'
import { readSmallFile } from '../../system/files'
import { isEmptyDraft } from '../draft'
import { seeFile } from '../files'
import type { Job } from '../job'
import { declining, type Plan, writingHandoff } from '../plan'
import { askIfOtherDialect, askToReplace, type OldHandoff, oldHandoffIn } from '../replacing'
import { skillDrift } from './drift'
import { boardFiles, TASKS } from './folder'
import { capture } from './memory'

const MOST_WORDS = 350
const MOST_UNTRACKED = 5
/** A shorter text may be on the board by chance. */
const TELLING_CHARS = 12

export async function planSessionMap(job: Job): Promise<Plan> {
  const { context, git, snapshot, project, options, examination, atMs } = job
  if (!git || !snapshot) {
    const message = `❌ Not a git repository. A session map is named after the branch, and ${job.folder} has none.`
    throw new BatonError('refused', message, { path: job.folder })
  }
  const relativePath = `${TASKS}/${sessionMapName(snapshot.branch)}`
  const file = seeFile(project, relativePath, 'inside')
  const captured = await capture(job)
  const drift = await skillDrift(git, examination?.session.startedAt ?? null)
  const draft = withoutRepeats(job)
  if (isEmptyDraft(draft)) {
    const why = 'The session holds nothing beyond what git and the task board show.'
    return declining(file, why, [`✅ No session map. ${why}`, drift])
  }

  const facts = {
    atMs,
    role: options.role,
    untracked: untrackedWork(job),
    memoryFiles: captured.cited,
    drift,
  }
  const text = writeSessionMap(draft, facts)
  const words = wordsInBody(text)
  return {
    file,
    text,
    changes: [...captured.changes, writingHandoff(file, text)],
    agreements: askIfNotOwn(job, oldHandoffIn(context, file)),
    warnings: [
      ...captured.warnings,
      ...(words > MOST_WORDS ? [`The map has ${words} words, over the cap of ${MOST_WORDS}.`] : []),
    ],
    report: [`✅ Session map written: ${relativePath}`, drift, ...captured.report],
  }
}

/** Open work is left out where the board has it, or the next step names it. */
function withoutRepeats({ project, draft }: Job): HandoffDraft {
  const board = fold(boardFiles(project).map(readSmallFile).join('\n'))
  const notIn = (elsewhere: string, texts: string[]): string[] =>
    texts.filter((text) => text.length < TELLING_CHARS || !elsewhere.includes(fold(text)))
  const nextSteps = notIn(board, draft.nextSteps)
  const said = `${board}\n${fold(nextSteps.join('\n'))}`
  return {
    ...draft,
    nextSteps,
    partial: notIn(said, draft.partial),
    notDone: notIn(said, draft.notDone),
  }
}

function untrackedWork({ examination }: Job): string[] {
  const edited = new Set(
    examination?.edits.filter(({ isOnDisk }) => isOnDisk).map(({ path }) => path),
  )
  return (examination?.workspace?.status?.files ?? [])
    .filter(
      ({ path, state }) =>
        state === 'untracked' && edited.has(path) && !/^\.(?:canon|claude)\//.test(path),
    )
    .slice(0, MOST_UNTRACKED)
    .map(({ path }) => path)
}

function askIfNotOwn({ context, target }: Job, old: OldHandoff | null): Agreement[] {
  if (old?.content.dialect !== 'session-map') return askIfOtherDialect(context, old, 'session-map')
  if (old.writer !== null && old.writer === target.session) return []
  const whose =
    old.writer === null ? "may be another session's map" : `is the map of session ${old.writer}`
  return [askToReplace(context, old, whose)]
}
