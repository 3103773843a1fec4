import { existsSync } from 'node:fs'
import module from 'node:module'
import path from 'node:path'
import { placesFrom } from '../core/system/places'
import { ignoreClosedPipes } from './output/streams'

/** Compiling is a good part of a command's time. Node 20 has no such cache. */
function keepCompiledCode(): void {
  const { dataDir } = placesFrom(process.env)
  // Node would make the folder open to all, and `baton --help` should make none.
  if ('enableCompileCache' in module && existsSync(dataDir))
    module.enableCompileCache(path.join(dataDir, 'compiled'))
}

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
