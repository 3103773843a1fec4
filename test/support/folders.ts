import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'

/** An empty folder that is removed when the test ends. */
export function tempFolder() {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'baton-test-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

/** Writes files by relative path, making their folders. Null deletes one. */
export function writeFiles(root: string, files: Record<string, string | Uint8Array | null>) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name)
    if (content === null) {
      rmSync(file, { recursive: true })
      continue
    }
    mkdirSync(path.dirname(file), { recursive: true })
    writeFileSync(file, content)
  }
}
