import { askObjectReader } from './object-reader'
import type { Git } from './open'
import { withSimpleGit } from './runner'

export interface ObjectInfo {
  id: string
  type: string
  sizeBytes: number
}

/** A partial clone lacks old contents, and Baton fetches nothing. */
export const LACKS_CONTENT = /unable to read [\da-f]{40}|from promisor remote/

const MAX_RESTARTS = 50

const asInput = (names: readonly string[]): string => names.map((name) => `${name}\n`).join('')

export const catFileBytes = (git: Git, args: string[], input = ''): Promise<Buffer> =>
  withSimpleGit(git, (client) => client.binaryCatFile(args) as Promise<Buffer>, { input })

function parseHeader(line: string): ObjectInfo | null {
  const [, id, type, size] = /^([0-9a-f]{40,64}) (\w+) (\d+)$/.exec(line) ?? []
  return id && type ? { id, type, sizeBytes: Number(size) } : null
}

/** Looks up names such as `4be19c2^{commit}` or `HEAD:a.ts`. Unknown ones are left out. */
export async function describeObjects(
  git: Git,
  names: readonly string[],
): Promise<Map<string, ObjectInfo>> {
  const asked = [...new Set(names)].filter((name) => !/[\n\0]/.test(name))
  const found = new Map<string, ObjectInfo>()
  for (let restarts = 0; asked.length > 0 && restarts <= MAX_RESTARTS; restarts++) {
    // In a partial clone, older versions of git stop at an object that they may not fetch.
    const options = { input: asInput(asked), acceptIf: LACKS_CONTENT }
    const stdout =
      (await askObjectReader(git, 'info', asked))?.toString() ??
      (await withSimpleGit(git, (client) => client.catFile(['--batch-check']), options))
    const lines = stdout.split('\n')
    for (const [index, name] of asked.splice(0, lines.length).entries()) {
      const info = parseHeader(lines[index] ?? '')
      if (info) found.set(name, info)
    }
  }
  return found
}

/**
 * Contents by the name asked for: a blob id, or `commit:path`. Missing blobs and those over
 * `maxBytes` are left out. Sizes are asked first, so a huge blob never reaches memory.
 */
export async function readBlobs(
  git: Git,
  blobs: readonly string[],
  maxBytes: number,
): Promise<Map<string, Buffer>> {
  const wanted = [...(await describeObjects(git, blobs))].filter(
    ([, { type, sizeBytes }]) => type === 'blob' && sizeBytes <= maxBytes,
  )
  const objects = await readObjects(
    git,
    wanted.map(([, { id }]) => id),
  )
  const contents = new Map<string, Buffer>()
  for (const [index, [name]] of wanted.entries()) {
    if (objects[index]) contents.set(name, objects[index].content)
  }
  return contents
}

/** One for each name, or null where git has none. */
async function readObjects(
  git: Git,
  names: readonly string[],
): Promise<((ObjectInfo & { content: Buffer }) | null)[]> {
  if (names.length === 0) return []
  const stdout =
    (await askObjectReader(git, 'contents', names)) ??
    (await catFileBytes(git, ['--batch'], asInput(names)))
  let byteOffset = 0
  return names.map(() => {
    const start = stdout.indexOf('\n', byteOffset) + 1
    const info = parseHeader(stdout.toString('latin1', byteOffset, start - 1))
    byteOffset = info ? start + info.sizeBytes + 1 : start
    return info && { ...info, content: stdout.subarray(start, start + info.sizeBytes) }
  })
}

export async function isPathInHead(git: Git, relativePath: string): Promise<boolean> {
  return (await describeObjects(git, [`HEAD:${relativePath}`])).size > 0
}

/** The full id, or null if the name stands for no commit. */
export async function resolveCommit(git: Git, name: string): Promise<string | null> {
  const [commit] = (await describeObjects(git, [`${name}^{commit}`])).values()
  return commit?.id ?? null
}

/** The id of a file's content in a commit. Null if there is no such commit or file. */
export async function blobAt(
  git: Git,
  commit: string | null,
  file: string,
): Promise<string | null> {
  const folder = file.slice(0, Math.max(file.lastIndexOf('/'), 0))
  return (await listTreeFolder(git, commit, folder)).get(file) ?? null
}

/**
 * The ids of what lies directly in one folder of a commit, by their paths from the root. The folder
 * also names a submodule's commit and a content that a partial clone lacks, which are no objects here.
 */
export async function listTreeFolder(
  git: Git,
  commit: string | null,
  folder: string,
): Promise<Map<string, string>> {
  const ids = new Map<string, string>()
  // A line break would end the name.
  const name = /[\r\n]/.test(folder)
    ? await blobAt(git, commit, folder)
    : commit && `${commit}:${folder}`
  const [tree] = await readObjects(git, name ? [name] : [])
  if (tree?.type !== 'tree') return ids
  // Each entry is `MODE NAME\0`, and then its id in binary.
  const { content } = tree
  for (let start = 0; start < content.length;) {
    const idStart = content.indexOf(0, start) + 1
    const file = content.toString('utf8', content.indexOf(' ', start) + 1, idStart - 1)
    start = idStart + tree.id.length / 2
    ids.set(folder ? `${folder}/${file}` : file, content.toString('hex', idStart, start))
  }
  return ids
}
