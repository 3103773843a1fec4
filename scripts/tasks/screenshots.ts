import { prepareStages } from '../tools/prepare-stages.ts'
import { runTool } from '../tools/programs.ts'
import { END_TO_END } from '../tools/stages.ts'

/** With names, only those scenes. */
export async function run(names: string[]): Promise<void> {
  await prepareStages([END_TO_END])
  const only = names.length > 0 ? ['--grep', names.join('|')] : []
  await runTool('playwright', ['test', '--project=screenshots', ...only])
}
