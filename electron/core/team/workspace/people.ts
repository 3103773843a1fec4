import { unlessItFails } from '../../../../shared/errors'
import { firstCharacters, titleCase } from '../../../../shared/format/team'
import type { Person } from '../../../../shared/models/team'
import { findPerson, nameKey } from '../../dialects/team/address'
import { asOneLine } from '../../dialects/team/escapes'
import { type GitIdentity, openGit } from '../../git/open'
import { readConfigValues } from '../../git/settings'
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
  /** Someone else in `people/`, whom the user's name alone would lead to. */
  namesake: Person | null
}

const NOT_A_PERSON = /^(?:readme|index|[._].*)\.md$/i
const MAX_NAME_CHARACTERS = 60
/** Egregore writes `Email:` and `Emails:`, and in front matter `email:`. */
const EMAIL_LINE = /^[-* ]{0,4}emails?\*{0,2}:.{1,1000}/gim
const EMAIL = /[^\s,;:*"<>()[\]@]+@[^\s,;*"<>()[\]@]+/g

export function readPeople(memory: string): Person[] {
  const files = namesInMemory(memory, 'people').filter(
    (name) => name.endsWith('.md') && !NOT_A_PERSON.test(name),
  )
  return files.sort().map((file) => {
    const handle = asOneLine(file.slice(0, -'.md'.length))
    // The name of a file that cannot be read still counts as a handle.
    const text = unlessItFails(() => readMemoryText(memory, `people/${file}`)) ?? ''
    const heading = asOneLine(/^# ?([^#\n].*)/m.exec(text)?.[1] ?? '')
    const emails = [...text.matchAll(EMAIL_LINE)].flatMap(([line]) => line.match(EMAIL) ?? [])
    return {
      handle,
      name: firstCharacters(heading, MAX_NAME_CHARACTERS) || titleCase(handle),
      emails: [...new Set(emails.map(nameKey))],
    }
  })
}

export function writePerson({ name, emails }: Person): string {
  return `# ${name}\n${emails.map((email) => `\nEmail: ${asOneLine(email)}\n`).join('')}`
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
    const [written, email = null] = await readConfigValues(git, 'user.name', 'user.email')
    const name = asOneLine(written ?? '')
    if (name !== '') return { name, email }
  }
  return { name: null, email: null }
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
