// Adds to a session what only its turn log still has, and prefills from both.
import { relativeTo } from '../../../../shared/format/path'
import type { HandoffDraft } from '../../../../shared/models/writing'
import type { LoggedEvent, LoggedTurn } from '../../dialects/notes/turn-log'
import { code } from '../../prompt/quote'
import type { UserChoices } from '../../prompt/recovery'
import { type Examination, examine } from '../../recover/examine'
import { callSteps, headAndTail } from '../../recover/log/calls'
import { type Place, type Step, stepsOfKind } from '../../recover/log/steps'
import type { Workspace } from '../../recover/workspace'
import { parseObject } from '../../system/json'
import { readCall } from '../../transcripts/claude/calls'
import { readUserText } from '../../transcripts/claude/user-text'
import { prefill } from '../prefill'

const MAX_TEXT_CHARS = 8000
const MATCHED_CHARS = 60
const EDITING_TOOL = /^(?:Edit|MultiEdit|Write)$/

export interface LoggedSession {
  turns: LoggedTurn[]
  examination: Examination | null
  /** Every prompt of the transcript, also those that the user went back from. */
  prompts: string[]
  workspace: Workspace
  choices: UserChoices
}

const openingOf = (text: string): string => text.replace(/\s+/g, ' ').trim().slice(0, MATCHED_CHARS)

/** The transcript has each of its turns more fully than the log, so the log adds only the others. */
export async function prefillWithLog({
  turns,
  examination,
  prompts,
  workspace,
  choices,
}: LoggedSession): Promise<HandoffDraft> {
  const known = new Set(prompts.map(openingOf))
  const isNew = (event: LoggedEvent): boolean => {
    const typed = typedText(event)
    return typed !== null && !known.has(openingOf(typed))
  }
  const added = turns.filter(({ events }) => !examination || events.some(isNew))
  const ending = examination?.session.ending ?? null
  if (examination && added.length === 0) return prefill(examination, ending, choices)

  const recorded = examination?.log ?? { steps: [], subagents: [], edits: [] }
  const last = recorded.steps.at(-1)
  const isLater = ({ atMs }: LoggedTurn): boolean => !last || (atMs ?? 0) > (last.atMs ?? Infinity)
  const earlier = added.filter((turn) => !isLater(turn))
  const before = stepsOf(earlier, -earlier.flatMap(({ events }) => events).length, workspace)
  const after = stepsOf(added.filter(isLater), (last?.anchor.seq ?? -1) + 1, workspace)
  const log = {
    steps: [...before, ...recorded.steps, ...after],
    subagents: recorded.subagents,
    edits: [...stepsOfKind(before, 'edit'), ...recorded.edits, ...stepsOfKind(after, 'edit')],
  }
  const site = { workspace, move: null, branch: workspace.status?.branch ?? null }
  const draft = prefill(
    await examine({ endingDetail: '', endedAt: null, awaitsApproval: false }, log, site),
    ending,
    choices,
  )
  const doubtful = filesOfCutEdits(added).map(
    (file) => `May have edited ${code(relativeTo(file, workspace.folder))} (uncertain)`,
  )
  return { ...draft, partial: [...draft.partial, ...new Set(doubtful)] }
}

function typedText(event: LoggedEvent): string | null {
  const said = event.kind === 'prompt' ? readUserText(event.text, 'typed', 0).at(-1) : null
  return said?.kind === 'prompt' ? said.text : null
}

function stepsOf(turns: readonly LoggedTurn[], firstSeq: number, { folder }: Workspace): Step[] {
  return turns
    .flatMap(({ atMs, events }) => events.map((event) => ({ atMs, event })))
    .flatMap(
      ({ atMs, event }, at) =>
        stepOf(event, { anchor: { subagent: null, seq: firstSeq + at }, atMs }, folder) ?? [],
    )
}

function stepOf(event: LoggedEvent, place: Place, cwd: string): Step | null {
  if (event.kind === 'call') {
    const input = parseObject(event.input)
    const call = input && readCall(`logged-${place.anchor.seq}`, event.tool, input)
    const [step = null] = call ? callSteps(call, place, cwd) : []
    // Only finished turns are logged. Whether an edit took is for the disk to say.
    return step && { ...step, outcome: step.kind === 'edit' ? 'unanswered' : 'succeeded' }
  }
  if (event.kind === 'reply')
    return {
      kind: 'reply',
      ...place,
      text: headAndTail(event.text, MAX_TEXT_CHARS),
      endsTurn: null,
    }
  const typed = typedText(event)
  return typed === null
    ? null
    : { kind: 'prompt', ...place, text: headAndTail(typed, MAX_TEXT_CHARS), isMidTurn: false }
}

/** The log cuts a call's input, which leaves an edit its file but too little to check. */
function filesOfCutEdits(turns: readonly LoggedTurn[]): string[] {
  return turns
    .flatMap(({ events }) => events)
    .flatMap((event) =>
      event.kind === 'call' && EDITING_TOOL.test(event.tool) && !parseObject(event.input)
        ? event.input
        : [],
    )
    .flatMap((input) => /"file_path": ?"([^"]+)"/.exec(input)?.[1] ?? [])
}
