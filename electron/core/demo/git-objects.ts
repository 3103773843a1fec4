import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { deflateSync } from 'node:zlib'

// The sample's history is written as loose objects. Starting git for each commit would take
// seconds on Windows, and would run the user's hooks and signing programs.

export interface NewCommit {
  /** Contents by path, with forward slashes. */
  files: ReadonlyMap<string, string>
  parent: string | null
  message: string
  atMs: number
}

/** Returns the commit's id. */
export function writeCommit(gitDir: string, { files, parent, message, atMs }: NewCommit): string {
  const signature = `you <you@example.com> ${Math.floor(atMs / 1000)} +0000`
  const lines = [
    `tree ${writeTree(gitDir, [...files])}`,
    ...(parent === null ? [] : [`parent ${parent}`]),
    `author ${signature}`,
    `committer ${signature}`,
    '',
    `${message}\n`,
  ]
  return writeObject(gitDir, 'commit', Buffer.from(lines.join('\n')))
}

function writeTree(gitDir: string, files: [string, string][]): string {
  // Git sorts a folder as if its name ended in a slash.
  const names = new Set(files.map(([file]) => file.replace(/\/.*/, '/')))
  const entries = [...names].sort().flatMap((name) => {
    const isFolder = name.endsWith('/')
    const inside = files
      .filter(([file]) => (isFolder ? file.startsWith(name) : file === name))
      .map(([file, content]): [string, string] => [file.slice(name.length), content])
    const id = isFolder
      ? writeTree(gitDir, inside)
      : writeObject(gitDir, 'blob', Buffer.from(inside[0]?.[1] ?? ''))
    const label = isFolder ? `40000 ${name.slice(0, -1)}` : `100644 ${name}`
    return [Buffer.from(`${label}\0`), Buffer.from(id, 'hex')]
  })
  return writeObject(gitDir, 'tree', Buffer.concat(entries))
}

function writeObject(gitDir: string, type: string, body: Buffer): string {
  const object = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body])
  const id = createHash('sha1').update(object).digest('hex')
  const file = path.join(gitDir, 'objects', id.slice(0, 2), id.slice(2))
  if (!existsSync(file)) {
    mkdirSync(path.dirname(file), { recursive: true })
    writeFileSync(file, deflateSync(object))
  }
  return id
}
