import { Command, CommanderError } from 'commander'
import { description, version } from '../../package.json'
import { messageOf } from '../../shared/errors'
import { COMMANDS } from './commands'
import { tell } from './output/streams'

const EXIT_FAILED = 1
const EXIT_WRONG_USAGE = 2

/** Loads only the command that is asked for; help and typos need them all. */
async function createProgram(args: readonly string[]): Promise<Command> {
  const program = new Command('baton')
    .description(description)
    .version(version)
    .option('--json', 'print one JSON value on stdout, and nothing else')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (message) => tell(message.replace(/^error: /, 'baton: ')) })
    .exitOverride()

  const firstWord = args.find((arg) => arg !== '--json')
  const all = Object.entries(COMMANDS)
  const asked = all.filter(([name]) => name === firstWord)
  for (const [name, load] of asked.length > 0 ? asked : all) {
    const { define } = await load()
    define(program.command(name))
  }
  return program
}

export async function runCommandLine(args: string[]): Promise<void> {
  try {
    const program = await createProgram(args)
    await program.parseAsync(args, { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT_WRONG_USAGE
      return
    }
    tell(`baton: ${messageOf(error)}`)
    process.exitCode = EXIT_FAILED
  }
}
