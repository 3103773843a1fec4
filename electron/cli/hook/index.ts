import { text } from 'node:stream/consumers'
import { messageOf } from '../../../shared/errors'
import { asText } from '../../core/system/json'
import { print, tell } from '../output/streams'
import { reachCore } from '../reach-core'
import { surroundings } from '../surroundings'
import { HOOKS, type Reply } from './events'

const EXIT_BLOCKS = 2
/** The agent waits for a hook, so one that is stuck on a lock or a disk gives up. */
const GIVE_UP_MS = 10_000

/** Whatever goes wrong, it says so on stderr and exits with 0. */
export async function runHook(event: string): Promise<void> {
  const fail = (error: unknown): never => {
    tell(`baton: ${`hook ${event}`.trim()}: ${messageOf(error)}`)
    process.exit(0)
  }
  process.on('uncaughtException', fail)
  setTimeout(() => fail(`Gave up after ${GIVE_UP_MS / 1000} s.`), GIVE_UP_MS).unref()

  const reply = await answer(event).catch(fail)
  if (reply === null) return
  if ('output' in reply) {
    await print(`${JSON.stringify(reply.output)}\n`).catch(fail)
  } else {
    tell(reply.blockWith)
    process.exitCode = EXIT_BLOCKS
  }
}

async function answer(event: string): Promise<Reply> {
  const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase()
  const [, hook] = Object.entries(HOOKS).find(([name]) => plain(name) === plain(event)) ?? []
  if (!hook) throw new Error(`Name one of the events ${Object.keys(HOOKS).join(', ')}.`)
  const input = await readInput()
  // A hook looks at few files, so waiting longer would cost more than doing the work.
  const core = reachCore(surroundings('hook'), { patienceMs: 100 })
  try {
    return await hook(core.call, (name) => asText(input[name]))
  } finally {
    await core.close()
  }
}

/** Run by hand, a hook has no input and is about the current folder. */
async function readInput(): Promise<Record<string, unknown>> {
  const json = process.stdin.isTTY ? '' : (await text(process.stdin)).trim()
  try {
    return { ...(JSON.parse(json || '{}') as object) }
  } catch (cause) {
    throw new Error('Its input is not JSON.', { cause })
  }
}
