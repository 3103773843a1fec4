import { prepareStages } from '../tools/prepare-stages.ts'
import { runTool } from '../tools/programs.ts'
import { END_TO_END } from '../tools/stages.ts'

export async function run(args: string[]): Promise<void> {
  await prepareStages([END_TO_END])
  // One at a time: `npm pack` builds anew what the package is made from.
  await runTool('playwright', ['test', '--project=install', '--workers=1', ...args])
}
