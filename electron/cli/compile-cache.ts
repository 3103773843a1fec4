import { existsSync } from 'node:fs'
import module from 'node:module'
import path from 'node:path'
import { placesFrom } from '../core/system/places'

/** Compiling is a good part of a command's time. Node 20 has no such cache. */
export function keepCompiledCode(): void {
  const { dataDir } = placesFrom(process.env)
  // Node would make the folder open to all, and `baton --help` should make none.
  if ('enableCompileCache' in module && existsSync(dataDir))
    module.enableCompileCache(path.join(dataDir, 'compiled'))
}
