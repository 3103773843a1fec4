import { exitLike } from '../launcher/foreground.mjs'
import { buildIfStale } from '../tools/build.ts'
import { findElectron, parseWishes, runFrontEnd } from '../tools/front-end.ts'

export async function run(args: string[]): Promise<void> {
  const wishes = parseWishes(args)
  const [electron] = await Promise.all([findElectron(wishes), buildIfStale()])
  exitLike(await runFrontEnd(electron, wishes))
}
