import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { Recovery } from '../../../shared/models/recovery'
import { type Choices, composerChoices } from '../archive/record-kinds'
import type { Context } from '../context'
import { findSession, type SessionRow } from '../db/sessions'
import { composeRecovery, type UserChoices } from '../prompt/recovery'
import { countHidden, factName, render } from '../prompt/render'
import { revisionsOf } from '../prompt/revision'
import { sessionMaterial } from '../prompt/session'
import type { Viewpoint } from '../prompt/session/state'
import { makePatch } from '../recover/edits/patch'
import type { Examination } from '../recover/examine'
import { examineSession } from '../recover/examine-session'
import { withoutSecrets } from '../recover/hide-secrets'
import { savedChoices } from './choices'

export const currentViewpoint = ({ places, clock }: Context): Viewpoint => ({
  home: places.home,
  nowMs: clock(),
})

export async function recoverSession(
  context: Context,
  row: SessionRow,
  budget = context.settings.recoveryBudgetTokens,
  asOf?: number,
): Promise<Recovery> {
  const examination = await examineSession(context, row, asOf)
  const saved = savedChoices(context, row)
  // The user's rewording is of the latest prompt, and may tell of later work.
  const choices = examination.log.cut ? { ...saved, revisions: [] } : saved
  return composeRecovery(examination, currentViewpoint(context), budget, choices)
}

async function choose(
  context: Context,
  id: string,
  change: (choices: UserChoices, examination: Examination) => Partial<Choices>,
): Promise<Recovery> {
  const { archive, mirror, settings } = context
  const row = findSession(mirror, id)
  const examination = await examineSession(context, row)
  const choices = await archive.write(() => {
    const earlier = savedChoices(context, row)
    const changed = { ...earlier, ...change(earlier, examination) }
    const { projectRules, ...own } = changed
    composerChoices.put(archive, row.sessionId, own, row)
    return changed
  })
  return composeRecovery(
    examination,
    currentViewpoint(context),
    settings.recoveryBudgetTokens,
    choices,
  )
}

export const tickItem = (
  context: Context,
  { item, isTicked, id }: ParsedInput<'recovery.tick'>,
): Promise<Recovery> =>
  choose(context, id, ({ unticked }) => ({
    unticked: [
      ...unticked.filter((other) => factName(other) !== factName(item)),
      ...(isTicked ? [] : [item]),
    ],
  }))

export const editPromptText = (
  context: Context,
  { text, parts: shown, id }: ParsedInput<'recovery.editText'>,
): Promise<Recovery> =>
  choose(context, id, ({ unticked, revisions, projectRules }, examination) => {
    if (text === null) return { revisions: [] }
    const parts =
      shown ??
      render(
        sessionMaterial(examination, currentViewpoint(context), { unticked, projectRules }),
        context.settings.recoveryBudgetTokens,
        unticked,
      ).parts
    return { revisions: revisionsOf(parts, text, revisions, unticked) }
  })

export async function editAsPatch(
  context: Context,
  { id, toolUseId, path: file, exact }: ParsedInput<'recovery.patch'>,
): Promise<Output<'recovery.patch'>> {
  const row = findSession(context.mirror, id)
  const examination = await examineSession(context, row)
  const made = makePatch(examination, { toolUseId, path: file })
  if (!made) {
    const what =
      toolUseId === undefined ? `lost edit of ${file ?? 'any file'}` : `edit ${toolUseId}`
    throw new BatonError('not-found', `Session ${row.sessionId} has no ${what}.`)
  }
  const { log } = examination
  const { text, applies, ...counts } = made
  const patch = exact ? text : (await withoutSecrets(log, [text]))(text)
  const secretsHidden = countHidden(patch) - countHidden(text)
  return { patch, applies: applies && patch === text, ...counts, secretsHidden }
}
