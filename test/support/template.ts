import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'

/** By key, the relative paths in a folder with their bytes. Null stands for a folder. */
const templates = new Map<string, [string, Buffer | null][]>()

/** Has `makeWithGit` fill the folder the first time for a key, and writes the same files after. */
export function gitFolderFromTemplate(key: string, folder: string, makeWithGit: () => void) {
  const template = templates.get(key)
  if (!template) {
    makeWithGit()
    templates.set(key, contentsOfFolder(folder))
    return
  }
  mkdirSync(folder, { recursive: true })
  for (const [name, bytes] of template) {
    if (bytes) writeFileSync(path.join(folder, name), bytes)
    else mkdirSync(path.join(folder, name), { recursive: true })
  }
}

function contentsOfFolder(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(({ name }) => !name.endsWith('.sample'))
    .map((entry): [string, Buffer | null] => {
      const file = path.join(entry.parentPath, entry.name)
      return [path.relative(folder, file), entry.isDirectory() ? null : readFileSync(file)]
    })
}
