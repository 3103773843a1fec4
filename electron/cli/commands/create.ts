import path from 'node:path'
import { type Command, Option } from 'commander'
import {
  type HandoffDraft,
  Memory,
  type Prefill,
  WritableDialect,
  WriteOptions,
} from '../../../shared/models/writing'
import { collect, findSession, parseNonEmpty } from '../arguments'
import { harmless, tell } from '../output/streams'
import { actInOneLook, type Run } from '../run'
import { failIfUnanswered, reportOf, saveHandoff, tellWarnings } from '../save-handoff'

interface Options {
  dialect?: WritableDialect
  session?: string | false
  from?: string
  goal?: string
  next?: string
  failed?: string[]
  caution?: string[]
  remember?: string[]
  slug?: string
  role?: 'orchestrator'
  preview?: true
  yes?: true
}

export function define(command: Command): void {
  command
    .description('write a handoff from the latest session and git')
    .argument(
      '[dir]',
      "a folder of the project; without it, the session's or the current one",
      parseNonEmpty,
    )
    .addOption(
      new Option(
        '--dialect <name>',
        'the format: by default that of the project, else digest',
      ).choices(WritableDialect.options),
    )
    .option('--session <id>', 'prefill from this session', parseNonEmpty)
    .option('--no-session', 'prefill from none')
    .addOption(
      new Option('--from <handoff>', 'prefill from a handoff, by its id')
        .argParser(parseNonEmpty)
        .conflicts('session'),
    )
    .option('--goal <text>', 'what the work is for')
    .option('--next <text>', 'the one action to start with, naming a file or command')
    .option('--failed <text>', 'add a failed approach (repeatable)', collect)
    .option('--caution <text>', 'add a caution (repeatable)', collect)
    .option('--remember <text>', 'keep a lesson in a memory file (repeatable)', collect)
    .option('--slug <slug>', 'the file name for a digest outside git', parseNonEmpty)
    .addOption(
      new Option('--role <role>', 'the role that a session map is written in').choices([
        'orchestrator',
      ]),
    )
    .option('--preview', 'print the file and write nothing')
    .option('--yes', 'agree to every question')
  actInOneLook(command, async (run, dir: string | undefined, options: Options) => {
    const { target, draft } = await prefill(run, dir, options)
    const { slug, role, yes = false } = options
    const request = {
      target,
      draft: withFlags(draft, options),
      options: WriteOptions.parse({ slug, role }),
    }
    if (options.preview) {
      const preview = await run.call('writing.preview', request)
      await run.answer(preview, () => [harmless(preview.declined ?? preview.text).trimEnd()])
      tellWarnings(preview)
      return
    }
    const saved = await saveHandoff(run, request, { yes, implied: [] })
    await run.answer({ ...saved, dialect: target.dialect, sessionId: target.session }, () =>
      reportOf(saved),
    )
    failIfUnanswered(saved)
  })
}

async function prefill(
  run: Run,
  dir: string | undefined,
  { dialect, session, from }: Options,
): Promise<Prefill> {
  const id = typeof session === 'string' ? await findSession(run, session) : undefined
  const folder = dir === undefined && id !== undefined ? undefined : path.resolve(dir ?? '.')
  if (folder !== undefined) await run.refresh({ project: folder })
  const prefilled = await run.call('writing.draft', {
    folder,
    dialect,
    handoff: from,
    session: session === false ? null : id,
  })
  if (prefilled.isEdited) tell('Using the draft that you edited in the window.')
  return prefilled
}

function withFlags(
  draft: HandoffDraft,
  { goal, next, failed = [], caution = [], remember = [] }: Options,
): HandoffDraft {
  const hasOwnCriteria = draft.successCriteria !== draft.goal
  return {
    ...draft,
    goal: goal ?? draft.goal,
    successCriteria: hasOwnCriteria ? draft.successCriteria : (goal ?? draft.goal),
    nextSteps: next === undefined ? draft.nextSteps : [next, ...draft.nextSteps.slice(1)],
    failedApproaches: [...draft.failedApproaches, ...failed],
    cautions: [...draft.cautions, ...caution],
    memories: [...draft.memories, ...remember.map((text) => Memory.parse({ text }))],
  }
}
