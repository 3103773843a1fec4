import path from 'node:path'
import QuickLRU from 'quick-lru'
import { unlessItFails } from '../../../../shared/errors'
import { firstCharacters, titleCase } from '../../../../shared/format/team'
import type { Person } from '../../../../shared/models/team'
import { MINUTE_MS } from '../../../../shared/time'
import { findPerson, nameKey } from '../../dialects/team/address'
import { asOneLine } from '../../dialects/team/escapes'
import { type GitIdentity, openGit } from '../../git/open'
import { readConfigValues } from '../../git/settings'
import { gitFoldersOf } from '../../projects/repository'
import { readSmallFile } from '../../system/files'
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

/** Every call about a team asks who the user is. The age limit is for the system's own settings. */
const gitUsers = new QuickLRU<string, GitUser>({ maxSize: 50, maxAge: MINUTE_MS })

/** The text of the files in which git finds the user. Null if they include others. */
function usualSettings(folder: string, env: Environment): string | null {
  const { own = folder, common = folder } = gitFoldersOf(folder) ?? {}
  const home = env['HOME'] ?? env['USERPROFILE'] ?? ''
  const files = [
    path.join(common, 'config'),
    path.join(own, 'config.worktree'),
    env['GIT_CONFIG_GLOBAL'] ?? path.join(home, '.gitconfig'),
    path.join(env['XDG_CONFIG_HOME'] || path.join(home, '.config'), 'git', 'config'),
  ]
  const texts = JSON.stringify(files.map((file) => [file, readSmallFile(file)]))
  return /\[include/i.test(texts) ? null : texts
}

/** From the first of the folders that is a repository and names a user, or else git's global settings. */
export async function readGitUser(folders: readonly string[], env: Environment): Promise<GitUser> {
  const repositories = folders.filter((folder) => gitFoldersOf(folder) !== null)
  for (const folder of repositories.length > 0 ? repositories : folders.slice(0, 1)) {
    const key = usualSettings(folder, env)
    const known = key && gitUsers.get(key)
    if (known) return known
    const git = openGit(folder, { environment: env })
    const [written, email = null] = await readConfigValues(git, 'user.name', 'user.email')
    const user = { name: asOneLine(written ?? ''), email }
    if (user.name === '') continue
    if (key) gitUsers.set(key, user)
    return user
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
