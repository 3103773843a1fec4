import type { Git, GitWriter } from './open'
import { readSettings, withSimpleGit } from './runner'

/** For each key the value that counts, from the repository's settings or else the user's. */
export async function readConfigValues(
  git: Git,
  ...keys: Lowercase<string>[]
): Promise<(string | null)[]> {
  const settings = await readSettings(git)
  return keys.map((key) => settings.get(key)?.at(-1) || null)
}

/** Whether the repository may lack objects, which git would fetch when they are needed. */
export async function isPartialClone(git: Git): Promise<boolean> {
  const keys = [...(await readSettings(git)).keys()]
  return keys.some((key) => /^(?:remote\..*\.promisor|extensions\.partialclone)$/.test(key))
}

export async function writeConfigValue(git: GitWriter, key: string, value: string): Promise<void> {
  await withSimpleGit(git, (client) => client.addConfig(key, value))
}
