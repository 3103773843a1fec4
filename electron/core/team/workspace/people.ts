import { BatonError } from '../../../../shared/errors'
import { firstCharacters, titleCase } from '../../../../shared/format/team'
import type { Person } from '../../../../shared/models/team'
import { findPerson, nameKey } from '../../dialects/team/address'
import { asOneLine } from '../../dialects/team/escapes'
import { handleOf } from '../../dialects/team/names'
import { readConfigValue } from '../../git/layout'
import { type GitIdentity, openGit } from '../../git/open'
import { gitFoldersOf } from '../../projects/repository'
import type { Environment } from '../../system/places'
import { namesInMemory } from './memory-files'
import { readMemoryText } from './memory-text'

/** The user, as git and `people/` know them. */
export interface Me extends Person {
  /** The name in files and index lines. It can differ from the handle of the user's own file. */
  author: string
  /** Every name under which a teammate may address the user, as `nameKey` spells it. */
  aliases: string[]
  gitName: string
  gitEmail: string | null
}

const NOT_A_PERSON = /^(?:readme|index|[._].*)\.md$/i
const MAX_NAME_CHARACTERS = 60

export function readPeople(memory: string): Person[] {
  const files = namesInMemory(memory, 'people').filter(
    (name) => name.endsWith('.md') && !NOT_A_PERSON.test(name),
  )
  return files.sort().map((file) => {
    const handle = asOneLine(file.slice(0, -'.md'.length))
    return { handle, name: displayNameIn(memory, `people/${file}`) ?? titleCase(handle) }
  })
}

/** Null for a file that has no heading, or cannot be read: its name still counts as a handle. */
function displayNameIn(memory: string, file: string): string | null {
  try {
    const heading = /^# ?([^#\n].*)/m.exec(readMemoryText(memory, file) ?? '')?.[1]
    return firstCharacters(asOneLine(heading ?? ''), MAX_NAME_CHARACTERS) || null
  } catch (error) {
    if (error instanceof BatonError) return null
    throw error
  }
}

export interface GitUser {
  name: string | null
  email: string | null
}

/** From the first of the folders that is a repository and names a user, or else git's global settings. */
export async function readGitUser(folders: readonly string[], env: Environment): Promise<GitUser> {
  const repositories = folders.filter((folder) => gitFoldersOf(folder) !== null)
  for (const folder of repositories.length > 0 ? repositories : folders.slice(0, 1)) {
    const git = openGit(folder, { environment: env })
    const name = asOneLine((await readConfigValue(git, 'user.name')) ?? '')
    if (name !== '') return { name, email: await readConfigValue(git, 'user.email') }
  }
  return { name: null, email: null }
}

export function identify({ name, email }: GitUser, people: readonly Person[]): Me {
  const author = handleOf(name ?? '')
  if (name === null || author === '') {
    const message = `Baton takes your name from git, which has none. Set it: git config --global user.name "Your Name"`
    throw new BatonError('unavailable', message)
  }
  const person = findPerson(people, name) ??
    findPerson(people, author) ?? { handle: author, name: titleCase(author) }
  // A first name that is someone else's handle is not the user's.
  const names = [person.handle, person.name, name, author].filter(
    (alias) => (findPerson(people, alias) ?? person) === person,
  )
  const aliases = [...new Set(names.map(nameKey))]
  return { ...person, author, aliases, gitName: name, gitEmail: email }
}

/** Git refuses to commit without an address, which someone who only reads handoffs may never have set. */
export const commitIdentity = ({ gitName, gitEmail, author }: Me): GitIdentity => ({
  name: gitName,
  email: gitEmail ?? `${author}@invalid`,
})

export const isMe = ({ aliases }: Me, name: string): boolean => aliases.includes(nameKey(name))

/** The display name, else the name as given, capitalised. */
export const displayName = (people: readonly Person[], name: string): string =>
  findPerson(people, name)?.name ?? titleCase(name)
