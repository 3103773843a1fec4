import { programsOf, type Purpose, purposeOf } from '../log/shell'
import { type CommandStep, type SessionLog, stepsOfKind } from '../log/steps'
import { errorExcerpt } from './error-excerpt'
import { type Finding, found } from './finding'
import { isAnswered } from './turns'

/** How many commands must succeed afterwards for a failure to be behind the session. */
const FORGOTTEN_AFTER: Record<Purpose, number> = {
  look: 1,
  other: 6,
  check: Infinity,
  test: Infinity,
}
const MOST_COMMANDS = 400
const SELECTS_TESTS = / (-run|-k|-t|--grep|--test-name-pattern)[ =]|\w\.[a-z]{2,4}(::| |$)/

function commandsOf({ steps, subagents }: SessionLog): CommandStep[] {
  const own = stepsOfKind(steps, 'command')
  const delegated = subagents.flatMap((subagent) => stepsOfKind(subagent.steps, 'command'))
  if (delegated.length === 0) return own
  return [...own, ...delegated].sort((a, b) => (a.atMs ?? 0) - (b.atMs ?? 0))
}

/** The last command that failed by itself and did not succeed later. */
function lastFailure(log: SessionLog): CommandStep | null {
  const passed: string[] = []
  let passedCount = 0
  for (const step of commandsOf(log).slice(-MOST_COMMANDS).reverse()) {
    if (step.outcome === 'succeeded') {
      passed.push(...programsOf(step.command))
      passedCount++
    }
    if (step.outcome !== 'failed') continue
    const purpose = purposeOf(step.command)
    const isDelegated = !log.steps.includes(step)
    if (passedCount >= FORGOTTEN_AFTER[purpose] || (isDelegated && purpose === 'look')) continue
    const programs = programsOf(step.command).filter((one) => purposeOf(one) === purpose)
    if (!programs.every((program) => passed.some((later) => covers(later, program)))) return step
  }
  return null
}

const withoutSwitches = (program: string): string =>
  program.replace(/ (run(?= )|-v+|-q|--verbose|--silent|--quiet|--|\.\/\.\.\.)(?= |$)/g, '')

/** `npm test` covers `npm test -- upload.test.js`, and not the other way round. */
function covers(later: string, failed: string): boolean {
  const [wide, narrow] = [withoutSwitches(later), withoutSwitches(failed)]
  if (wide === narrow || (purposeOf(later) !== 'other' && narrow.startsWith(`${wide} `)))
    return true
  const areTests = purposeOf(later) === 'test' && purposeOf(failed) === 'test'
  return areTests && SELECTS_TESTS.test(failed) && !SELECTS_TESTS.test(later)
}

export function findFailure(log: SessionLog): Finding[] {
  const step = lastFailure(log)
  return step ? [found('failure', step, step.command, errorExcerpt(step.output))] : []
}

/** Commands and subagents that never reported back, and a command that the user stopped. */
export function findUnfinished(
  { steps, subagents }: SessionLog,
  awaitsApproval: boolean,
): Finding[] {
  const lastSaid = steps.findLastIndex((step) => step.kind === 'prompt' && !step.isInterjection)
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
    ...(last?.outcome === 'refused' ? [found('stopped', last, last.command)] : []),
    ...delegations.map((step) => found('subagent', step, step.brief)),
  ]
}

/** The widest test run that the session is known to have finished: the shortest command. */
export function findTestCommand(log: SessionLog): Finding[] {
  const runs = commandsOf(log)
    .slice(-MOST_COMMANDS)
    .filter(
      ({ outcome, output }) =>
        outcome === 'succeeded' || (outcome === 'failed' && ranTests(output)),
    )
    .flatMap((step) =>
      programsOf(step.command)
        .filter((program) => purposeOf(program) === 'test')
        .map((program) => found('testCommand', step, withFolder(step.command, program))),
    )
  return runs.sort((a, b) => a.text.length - b.text.length).slice(0, 1)
}

const ranTests = (output: string): boolean =>
  !/command not found|missing script|no such file|unrecognized|unknown command/i.test(output)

function withFolder(command: string, program: string): string {
  return (/^cd \S+ && /.exec(command)?.[0] ?? '') + program
}
