import { createHash } from 'node:crypto'
import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { filesBelow } from '../../electron/core/system/files'
import type { openCore } from './core'
import { tempFolder } from './folders'

export const handoffSaying = (step: string) => `# Handoff\n\n## Next steps\n- ${step}\n`

export const filesUnder = (folder: string) =>
  filesBelow(folder).map((name) => path.join(folder, name))

export const copiesIn = (archiveDir: string) => filesUnder(path.join(archiveDir, 'copies'))

/** Copies are unpacked first. */
export const filesHolding = (folder: string, word: string) =>
  filesUnder(folder).filter((file) =>
    (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file)).includes(word),
  )

/** A record that the mirror passes over, to push what follows into a later block of the copy. */
export const ballast = (megabytes: number) => ({
  type: 'ballast',
  data: createHash('sha256')
    .update('ballast')
    .digest('hex')
    .repeat((megabytes * 2 ** 20) / 64),
})

export async function exportedTranscript(
  core: ReturnType<typeof openCore>,
  id: string,
  generation?: number,
) {
  const { paths } = await core.call('sessions.export', { id, folder: tempFolder(), generation })
  return readFileSync(paths[0], 'utf8')
}

/** `share` says where in the file, from 0 up to 1. */
export const HARMS = {
  'a flipped bit'(file: string, share: number) {
    const bytes = readFileSync(file)
    const bit = Math.floor(share * bytes.length * 8)
    bytes[bit >> 3] ^= 1 << (bit & 7)
    writeFileSync(file, bytes)
  },
  'a cut': (file: string, share: number) =>
    truncateSync(file, Math.floor(share * statSync(file).size)),
  deletion: (file: string) => rmSync(file),
}
