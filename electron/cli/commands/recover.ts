import path from 'node:path'
import { type Command, Option } from 'commander'
import { BatonError } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import type { SessionId } from '../../../shared/models/basics'
import type { Edit, Recovery } from '../../../shared/models/recovery'
import { WritableDialect } from '../../../shared/models/writing'
import { findSession, parseCount, parseNonEmpty } from '../arguments'
import { colours } from '../output/colours'
import { endingColour, factLine } from '../output/labels'
import { deliverPrompt } from '../output/prompt'
import { harmless, oneLine, print, tell } from '../output/streams'
import { table } from '../output/table'
import { refreshFolder } from '../project-folder'
import { actOnCore, type Run } from '../run'
import { failIfUnanswered, reportOf } from '../save-handoff'
import { lostInNotes, saveRecovered, saveWithoutTranscript } from '../save-recovery'

interface Options {
  budget?: number
  asOf?: number
  copy?: true
  prompt?: true
  patch?: string
  exact?: true
  folder?: string
  save?: true
  dialect?: WritableDialect
  yes?: true
}

export function define(command: Command): void {
  command
    .description('show what a session left on disk, and the prompt that continues it')
    .argument('[session]', "the start of an id; without it, this project's latest", parseNonEmpty)
    .option(
      '--budget <tokens>',
      'about this many tokens at most, in place of the setting',
      parseCount,
    )
    .addOption(
      new Option('--as-of <request>', 'as it stood after this request of its outline')
        .argParser(parseCount)
        .conflicts(['patch', 'save', 'folder']),
    )
    .option('--copy', 'also put the prompt on the clipboard')
    .option('--prompt', 'print only the prompt')
    .option('--folder <dir>', "say once where the session's folder is now", parseNonEmpty)
    .addOption(
      new Option(
        '--patch <file|edit>',
        "print a patch: of a file's lost edits, or of one edit by its number or tool use id",
      )
        .argParser(parseNonEmpty)
        .conflicts(['copy', 'prompt']),
    )
    .option('--exact', 'leave secrets in the patch')
    .addOption(
      new Option('--save', "also save it as a handoff, in the project's dialect").conflicts(
        'patch',
      ),
    )
    .addOption(
      new Option('--dialect <name>', 'save in this dialect').choices(WritableDialect.options),
    )
    .option('--yes', 'agree to every question about saving')
  actOnCore(command, async (run, prefix: string | undefined, options: Options) => {
    if (options.exact && options.patch === undefined) tell('--exact applies only to --patch.')
    if (options.dialect && !options.save) tell('--dialect applies only to --save.')
    const lost = options.save ? await lostInNotes(run, prefix) : null
    if (lost && !lost.isMirrored) return saveWithoutTranscript(run, lost.prefill, options)
    const named = lost?.prefill.target.session ?? prefix
    const id = named === undefined ? await likeliestSession(run) : await findSession(run, named)
    const { budget, asOf, folder } = options
    const recovery = await (folder === undefined
      ? run.call('recovery.get', { id, budget, asOf })
      : run.call('recovery.relocate', { id, budget, folder: path.resolve(folder) }))
    if (options.patch !== undefined) {
      return printPatch(run, recovery, options.patch, options.exact ?? false)
    }
    const { parts: _parts, ...facts } = recovery
    const answer = { ...facts, otherChanges: recovery.otherChanges.map(({ path }) => path) }
    const lead = run.isJson || options.prompt ? [] : await report(run, recovery)
    if (!options.save) return deliverPrompt(run, answer, options.copy ?? false, lead)

    const wish = { session: id, dialect: options.dialect, purpose: 'recovery' } as const
    const saved = await saveRecovered(run, await run.call('writing.draft', wish), options)
    const shown = options.prompt ? [] : [...reportOf(saved), '', ...lead]
    const result = { ...answer, ...saved }
    await deliverPrompt(run, result, options.copy ?? false, shown)
    failIfUnanswered(saved)
  })
}

/** This folder's. Failing that, any that needs recovery. */
async function likeliestSession(run: Run): Promise<SessionId> {
  const local = await run.call('sessions.toRecover', { folder: await refreshFolder(run, '.') })
  if (local) return local.id
  await run.refresh('all')
  const [elsewhere] = await run.call('sessions.list', { needsRecovery: true, limit: 1 })
  if (elsewhere) return elsewhere.id
  throw new BatonError('not-found', 'No session has ended in this folder, and none needs recovery.')
}

async function printPatch(
  run: Run,
  recovery: Recovery,
  name: string,
  exact: boolean,
): Promise<void> {
  const { sessionId: id, edits } = recovery
  const numbered = /^\d+$/.test(name) ? edits[Number(name) - 1] : undefined
  const isCall = numbered !== undefined || edits.some(({ toolUseId }) => toolUseId === name)
  const wanted = isCall
    ? { toolUseId: numbered?.toolUseId ?? name, path: numbered?.path }
    : { path: editedFile(recovery, name) }
  const result = await run.call('recovery.patch', { id, ...wanted, exact })
  if (result.patch === '') {
    throw new BatonError(
      'not-found',
      `Edit ${name} has no patch: its command does not say what it wrote.`,
    )
  }
  if (run.isJson) return run.answer(result, () => [])
  // A file or a pipe gets the patch byte for byte, or it would not apply.
  await print(process.stdout.isTTY ? harmless(result.patch) : result.patch)
  const lost = edits.filter((edit) => edit.isLost && edit.path === numbered?.path)
  if (numbered && lost.length > 1) {
    tell(`For all ${lost.length} lost edits of this file, use --patch ${oneLine(numbered.path)}`)
  }
  if (result.leftOutCount > 0) {
    tell(
      `Left out ${formatCount(result.leftOutCount, 'edit')} for which the file has no place now.`,
    )
  }
  if (result.secretsHidden === 0) return
  tell(`Hid ${formatCount(result.secretsHidden, 'secret')}. For the patch as it was, add --exact.`)
}

/** A file is named as the table shows it, or from the current folder. */
function editedFile({ sessionId, edits, folder }: Recovery, name: string): string {
  const edit =
    edits.find((one) => one.path === name) ??
    edits.find((one) => path.resolve(folder ?? '', one.path) === path.resolve(name))
  if (edit) return edit.path
  throw new BatonError('not-found', `Session ${sessionId} has no edit ${name}.`)
}

async function report(run: Run, recovery: Recovery): Promise<string[]> {
  const { ending, endingDetail, edits, folder, tokens, budget, secretsHidden } = recovery
  const size = factLine(
    `about ${tokens} of ${formatCount(budget, 'token')}`,
    secretsHidden > 0 && `${formatCount(secretsHidden, 'secret')} hidden`,
  )
  const missing = `${oneLine(run.tilde(folder ?? ''))} is gone. If it moved, say where with --folder DIR.`
  return [
    factLine(
      endingColour(ending)(ending),
      colours.dim(oneLine(factLine(recovery.sessionId, folder && run.tilde(folder)))),
    ),
    oneLine(endingDetail),
    ...(recovery.isFolderMissing ? [colours.yellow(missing)] : []),
    '',
    ...(edits.length > 0 ? [...(await editTable(edits)), ''] : []),
    factLine(colours.bold('Resume prompt'), colours.dim(size)),
  ]
}

function editTable(edits: Edit[]): Promise<string[]> {
  return table(
    edits.map((edit, at) => ({ ...edit, number: String(at + 1) })),
    [
      { title: '#', text: ({ number }) => number, paint: () => colours.dim },
      { title: 'FILE', text: ({ path }) => path, isElastic: true, isPath: true },
      { title: 'VERDICT', text: ({ verdict }) => verdict, paint: verdictColour },
      { title: 'EVIDENCE', text: ({ detail }) => detail, isElastic: true },
    ],
  )
}

function verdictColour({ verdict, isOnDisk, isSuperseded }: Edit): (text: string) => string {
  if (isSuperseded) return colours.dim
  if (verdict === 'failed') return colours.red
  return isOnDisk && verdict !== 'changed-since' ? colours.green : colours.yellow
}
