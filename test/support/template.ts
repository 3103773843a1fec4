import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'

/** The relative paths in a folder with their bytes. Null stands for a folder. */
export type Template = [string, Buffer | null][]

const templates = new Map<string, Template>()

/** Has `makeWithGit` fill the folder the first time for a key, and writes the same files after. */
export function gitFolderFromTemplate(key: string, folder: string, makeWithGit: () => void) {
  const template = templates.get(key)
  if (template) return writeTemplate(template, folder)
  makeWithGit()
  templates.set(key, readTemplate(folder))
}

export function writeTemplate(template: Template, folder: string) {
  mkdirSync(folder, { recursive: true })
  for (const [name, bytes] of template) {
    if (bytes) writeFileSync(path.join(folder, name), bytes)
    else mkdirSync(path.join(folder, name), { recursive: true })
  }
}

export function readTemplate(folder: string): Template {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(({ name }) => !name.endsWith('.sample'))
    .map((entry) => {
      const file = path.join(entry.parentPath, entry.name)
      return [path.relative(folder, file), entry.isDirectory() ? null : readFileSync(file)]
    })
}
