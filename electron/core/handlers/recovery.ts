import { BatonError } from '../../../shared/errors'
import type { Recovery } from '../../../shared/models/recovery'
import { recordsOf } from '../archive/records'
import type { Context } from '../context'
import { findSession, type SessionRow } from '../db/sessions'
import { realPathOrNull } from '../projects/locate'
import { type Choices, composeRecovery, NO_CHOICES } from '../prompt/recovery'
import { countHidden, render } from '../prompt/render'
import { revisionsOf } from '../prompt/revision'
import { sessionOutline } from '../prompt/session'
import { patchOf } from '../recover/edits/patch'
import type { Examination } from '../recover/examine'
import { withoutSecrets } from '../recover/hide-secrets'
import { statOrNull } from '../system/files'
import { examineSession, recordedFolder, relocations, viewpointOf } from './examination'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'

const composerChoices = recordsOf<Choices>('composer')

export const choicesOf = ({ archive }: Context, { sessionId }: SessionRow): Choices =>
  composerChoices.get(archive, sessionId) ?? NO_CHOICES

async function recover(
  context: Context,
  row: SessionRow,
  budget = context.settings.recoveryBudgetTokens,
): Promise<Recovery> {
  const examination = await examineSession(context, row)
  return composeRecovery(examination, viewpointOf(context), budget, choicesOf(context, row))
}

async function choose(
  context: Context,
  {
    id,
    budget = context.settings.recoveryBudgetTokens,
  }: { id: string; budget?: number | undefined },
  change: (choices: Choices, examination: Examination) => Partial<Choices>,
): Promise<Recovery> {
  const { archive, mirror } = context
  const row = findSession(mirror, id)
  const examination = await examineSession(context, row)
  const choices = await archive.write(() => {
    const earlier = choicesOf(context, row)
    const changed = { ...earlier, ...change(earlier, examination) }
    composerChoices.put(archive, row.sessionId, changed, row)
    return changed
  })
  return composeRecovery(examination, viewpointOf(context), budget, choices)
}

export const handlers = {
  'recovery.get': (context, { id, budget }) =>
    recover(context, findSession(context.mirror, id), budget),

  'recovery.tick': (context, { item, isTicked, ...input }) =>
    choose(context, input, ({ unticked }) => ({
      unticked: [...unticked.filter((other) => other !== item), ...(isTicked ? [] : [item])],
    })),

  'recovery.editText': (context, { text, ...input }) =>
    choose(context, input, ({ unticked, revisions }, examination) => {
      if (text === null) return { revisions: [] }
      const { parts } = render(
        sessionOutline(examination, viewpointOf(context)),
        input.budget ?? context.settings.recoveryBudgetTokens,
        unticked,
      )
      return { revisions: revisionsOf(parts, text, revisions, unticked) }
    }),

  async 'recovery.relocate'(context, { id, budget, folder }) {
    const { archive, mirror } = context
    const row = findSession(mirror, id)
    const from = recordedFolder(row)
    if (from === null)
      throw new BatonError('refused', `Session ${row.sessionId} recorded no folder.`)
    const to = folder === null ? null : realPathOrNull(absolutePath(context, folder))
    if (folder !== null && (to === null || !statOrNull(to)?.isDirectory())) {
      throw new BatonError('not-found', `${folder} is not a folder.`, { path: folder })
    }
    await archive.write(() => {
      if (to === null) relocations.remove(archive, from)
      else relocations.put(archive, from, to, { project: row.project })
    })
    context.changed('sessions')
    return recover(context, row, budget)
  },

  async 'recovery.patch'(context, { id, toolUseId, path: file, exact }) {
    const row = findSession(context.mirror, id)
    const { log, edits, workspace } = await examineSession(context, row)
    const patches = log.edits.flatMap((step, at) => {
      const edit = edits[at]
      const isWanted = edit?.toolUseId === toolUseId && (file ?? edit.path) === edit.path
      return isWanted ? patchOf(step, edit, workspace?.exists ? workspace.folder : null) : []
    })
    if (patches.length === 0) {
      throw new BatonError('not-found', `Session ${row.sessionId} has no edit ${toolUseId}.`)
    }
    const text = patches.map((one) => one.text).join('')
    const applies = patches.every((one) => one.applies)
    const patch = exact ? text : (await withoutSecrets(log, [text]))(text)
    const secretsHidden = countHidden(patch) - countHidden(text)
    return { patch, applies: applies && patch === text, secretsHidden }
  },
} satisfies SomeHandlers
