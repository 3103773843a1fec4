import { globSync, readFileSync } from 'node:fs'
import { SOURCE_FOLDERS } from '../tools/build.ts'
import { runTool } from '../tools/programs.ts'

/** The tests of which `npm test` runs a sample, at their full size. With names, only those files. */
export function run(args: string[]): Promise<void> {
  const sampled = globSync(
    [...SOURCE_FOLDERS, 'test/integration'].map((folder) => `${folder}/**/*.test.ts`),
  ).filter((file) => readFileSync(file, 'utf8').includes('fullOrSample('))
  process.env['BATON_TEST_FULL'] = '1'
  return runTool('vitest', ['run', ...(args.length > 0 ? args : sampled)])
}
