import { parseArgs } from 'node:util'
import { prepareStages } from '../tools/prepare-stages.ts'
import { runTool } from '../tools/programs.ts'
import { END_TO_END } from '../tools/stages.ts'

/** `[--size-mb N | --corpus DIR] [--keep DIR] [NAME…]`. With names, only the benchmarks in those files. */
export async function run(args: string[]): Promise<void> {
  const { values, positionals: names } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      'size-mb': { type: 'string', default: '500' },
      corpus: { type: 'string' },
      keep: { type: 'string' },
    },
  })
  if (!(Number(values['size-mb']) >= 50)) throw new Error('--size-mb takes a number from 50 up.')
  process.env['BATON_BENCH_MB'] = values['size-mb']
  if (values.corpus) process.env['BATON_BENCH_CORPUS'] = values.corpus
  if (values.keep) process.env['BATON_BENCH_KEEP'] = values.keep
  if (names.length === 0 || names.some((name) => name.startsWith('app')))
    await prepareStages([END_TO_END])
  await runTool('vitest', ['run', '--config', 'vitest.bench.config.ts', ...names])
}
