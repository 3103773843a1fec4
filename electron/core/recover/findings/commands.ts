import { posix } from 'node:path'
import {
  isFailedCheck,
  programsOf,
  type Purpose,
  purposeOf,
  readRun,
  selectsByName,
} from '../log/shell'
import { allCommands, type SessionLog, stepsOfKind } from '../log/steps'
import { errorExcerpt } from './error-excerpt'
import { type Finding, found } from './finding'
import { isAnswered, type Turn } from './turns'

/** How many commands must succeed afterwards for a failure to be behind the session. */
const FORGOTTEN_AFTER: Record<Purpose, number> = {
  look: 1,
  other: 3,
  check: Infinity,
  test: Infinity,
}
const MOST_COMMANDS = 400
/** A failed check is stale once this many requests have passed it by. */
const STALE_AFTER_REQUESTS = 4

/** The last command of the task in hand that failed by itself, and did not succeed later. */
export function findFailure(log: SessionLog, turns: readonly Turn[], firstTurn: number): Finding[] {
  const startOf = (turn: number): number => turns[turn]?.opening.atMs ?? 0
  const checksFromMs = startOf(
    Math.max(Math.min(firstTurn, turns.length - 2), turns.length - 1 - STALE_AFTER_REQUESTS),
  )
  const passed: { program: string; folder: string | undefined }[] = []
  let passedCount = 0
  for (const step of allCommands(log).slice(-MOST_COMMANDS).reverse()) {
    if ((step.atMs ?? Infinity) < checksFromMs) break
    if (step.outcome === 'succeeded') {
      const folder = folderOfCommand(step.command)
      passed.push(...programsOf(step.command).map((program) => ({ program, folder })))
      passedCount++
    }
    if (step.outcome !== 'failed') continue
    const purpose = purposeOf(step.command)
    const isCheck = isFailedCheck(purpose, step.output)
    // Any other command may have been a question, whose "no" the agent has since dealt with.
    const isDealtWith =
      !log.steps.includes(step) ||
      (step.atMs ?? Infinity) < startOf(turns.length - 1) ||
      log.steps
        .slice(log.steps.indexOf(step))
        .some(({ kind }) => kind === 'edit' || (purpose === 'look' && kind === 'reply'))
    if (passedCount >= FORGOTTEN_AFTER[purpose] || (!isCheck && isDealtWith)) continue
    const programs = programsOf(step.command).filter((one) => purposeOf(one) === purpose)
    const here = passed.filter(({ folder }) =>
      mayBeSameFolder(folder, folderOfCommand(step.command)),
    )
    if (!programs.every((one) => here.some(({ program }) => covers(program, one, step.output))))
      return [found('failure', step, step.command, errorExcerpt(step.output) || null)]
  }
  return []
}

/** A shell keeps its folder between commands, so one without `cd` may have run anywhere. */
const mayBeSameFolder = (one: string | undefined, other: string | undefined): boolean =>
  one === undefined || other === undefined || posix.basename(one) === posix.basename(other)

const LANGUAGES = [
  /(?:^| )(?:npm|npx|pnpm|yarn|bunx?|node|deno|vitest|jest|mocha|playwright)(?: |$)/,
  /(?:^| )(?:pytest|python3?|tox|nox)(?: |$)/,
  /(?:^| )cargo /,
  /(?:^| )go test/,
]

/** A runner such as `make` is of no language, and may run the tests of any. */
const areOfTwoLanguages = (...programs: string[]): boolean =>
  LANGUAGES.filter((language) => programs.some((one) => language.test(one))).length > 1

/**
 * Whether a later run that passed settles a failed one. Flags do not count, and what it was run on
 * does: `npm test` covers `npm test -- upload.test.js`, and the other way round only if that file failed.
 */
function covers(later: string, failed: string, output: string): boolean {
  const [passing, failing] = [readRun(later), readRun(failed)]
  const purpose = purposeOf(failed)
  if (purposeOf(later) !== purpose) return false
  if (passing.runner !== failing.runner && purpose !== 'test') return false
  if (areOfTwoLanguages(later, failed)) return false
  if (passing.targets.length === 0)
    return passing.runner === failing.runner || failing.targets.length > 0
  const isRerun = (target: string): boolean =>
    passing.targets.some((wider) => target.includes(wider))
  // A run that was mistyped is repeated without the wrong name.
  if (failing.targets.filter(isRerun).length * 2 > failing.targets.length) return true
  const faults = output
    .split('\n')
    .filter((line) => /\bFAIL\b|\(fail\)/.test(line) && /[./]\w/.test(line))
  return faults.length > 0 && faults.every(isRerun)
}

/** Commands and subagents that never reported back, and a command that the user stopped. */
export function findUnfinished(
  { steps, subagents }: SessionLog,
  awaitsApproval: boolean,
): Finding[] {
  const lastSaid = steps.findLastIndex((step) => step.kind === 'prompt' && !step.isMidTurn)
  const lastTurn = steps.slice(lastSaid + 1)
  const sinceMs = steps[lastSaid]?.atMs ?? 0
  const working = subagents.filter(
    ({ steps }) => !isAnswered(steps) && (steps.at(-1)?.atMs ?? 0) >= sinceMs,
  )
  const commands = stepsOfKind([...lastTurn, ...working.flatMap(({ steps }) => steps)], 'command')
  const delegations = stepsOfKind(steps, 'delegate').filter(
    (step) =>
      (step.outcome === 'unanswered' && lastTurn.includes(step)) ||
      working.some(({ id }) => id !== null && id === step.subagentId),
  )
  const last = commands.at(-1)
  return [
    ...commands
      .filter(({ outcome }) => outcome === 'unanswered')
      .map((step) => found(awaitsApproval ? 'unapproved' : 'running', step, step.command)),
    ...stepsOfKind(
      lastTurn.slice(lastTurn.findLastIndex(({ kind }) => kind === 'reply') + 1),
      'edit',
    )
      .slice(-1)
      .flatMap((step) =>
        step.outcome === 'unanswered' ? found('cutOffEdit', step, step.path) : [],
      ),
    ...(last?.outcome === 'refused' ? [found('stopped', last, last.command)] : []),
    ...delegations.map((step) => found('subagent', step, step.brief)),
  ]
}

/** The widest test run that the session is known to have finished, and that names nothing that is gone. */
export function findTestCommand(log: SessionLog, pathExists: (path: string) => boolean): Finding[] {
  const runs = allCommands(log)
    .slice(-MOST_COMMANDS)
    .filter(
      ({ outcome, output }) =>
        outcome === 'succeeded' || (outcome === 'failed' && ranTests(output)),
    )
    .flatMap((step) =>
      programsOf(step.command)
        .filter((program) => purposeOf(program) === 'test' && !selectsByName(program))
        .filter((program) =>
          namedPaths(program).every((path) =>
            pathExists(
              posix.join(path.startsWith('/') ? '' : (folderOfCommand(step.command) ?? ''), path),
            ),
          ),
        )
        .map((program) => found('testCommand', step, withFolder(step.command, program))),
    )
  return runs
    .reverse()
    .sort(
      (a, b) =>
        readRun(a.text).targets.length - readRun(b.text).targets.length ||
        a.text.length - b.text.length,
    )
    .slice(0, 1)
}

const ranTests = (output: string): boolean =>
  !/command not found|missing script|no such file|unrecognized|unknown command/i.test(output)

const folderOfCommand = (command: string): string | undefined => /^cd (\S+) && /.exec(command)?.[1]

function withFolder(command: string, program: string): string {
  const folder = folderOfCommand(command)
  return folder === undefined ? program : `cd ${folder} && ${program}`
}

const namedPaths = (program: string): string[] =>
  program
    .split(' ')
    .flatMap(
      (word) =>
        /^["']?((?!-)[\w./-]*(?:\/[\w.-]+|\w\.[a-z]{1,4}))(?:\/\.\.\.|::.*)?["']?$/
          .exec(word)?.[1]
          ?.replace(/\/\.\.\.$/, '') ?? [],
    )
