import { keepCompiledCode } from './compile-cache'
import { ignoreClosedPipes } from './output/streams'

async function main(args: string[]): Promise<void> {
  keepCompiledCode()
  ignoreClosedPipes()
  const [command, event = '-'] = args
  // An agent waits for its hook, which needs no parser of options.
  if (command === 'hook' && args.length === 2 && !event.startsWith('-'))
    await (await import('./hook')).runHook(event)
  else await (await import('./program')).runCommandLine(args)
}

void main(process.argv.slice(2))
