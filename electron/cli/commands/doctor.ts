import type { Command } from 'commander'
import { describeWatched } from '../../../shared/format/status'
import type { Check, Diagnosis } from '../../../shared/models/doctor'
import { colours } from '../output/colours'
import { oneLine } from '../output/streams'
import { table } from '../output/table'
import { actOnCore, type Run } from '../run'

const PAINTS: Record<Check['status'], (text: string) => string> = {
  ok: colours.green,
  off: colours.dim,
  warning: colours.yellow,
  failed: colours.red,
}
const STATUS_WIDTH = 9
const EXIT_FAILED_CHECK = 3

export function define(command: Command): void {
  command
    .description('show what is watched, what was skipped, and the state of git, hooks and index')
    .option('--strict', 'exit with 3 if a check has failed')
  actOnCore(command, async (run, { strict }: { strict?: true }) => {
    await run.refresh('all')
    const diagnosis = await run.call('doctor.report', { isThorough: true })
    await run.answer(diagnosis, () => report(run, diagnosis))
    if (strict && diagnosis.checks.some(({ status }) => status === 'failed'))
      process.exitCode = EXIT_FAILED_CHECK
  })
}

async function report(run: Run, { checks, watched, skipped }: Diagnosis): Promise<string[]> {
  const nameWidth = Math.max(...checks.map(({ name }) => name.length)) + 2
  const checkLines = checks.flatMap(({ name, status, detail, path }) => [
    name.padEnd(nameWidth) + PAINTS[status](status.padEnd(STATUS_WIDTH)) + oneLine(detail),
    ...(path ? [' '.repeat(nameWidth + STATUS_WIDTH) + colours.dim(oneLine(run.tilde(path)))] : []),
  ])
  const watchedLines = await table(watched, [
    { title: 'WATCHED', text: describeWatched },
    { title: 'PATH', text: ({ path }) => run.tilde(path), isElastic: true, isPath: true },
  ])
  const skippedLines = skipped.map(({ path, message }) => oneLine(`${run.tilde(path)}: ${message}`))
  const skippedTitle = colours.dim(skipped.length > 0 ? 'SKIPPED' : 'Nothing was skipped.')
  return [...checkLines, '', ...watchedLines, '', skippedTitle, ...skippedLines]
}
