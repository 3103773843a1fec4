import type { Person } from '../../../../shared/models/team'
import { findPerson, nameKey } from '../../dialects/team/address'
import { handleOf } from '../../dialects/team/names'
import { authorWhoAdded } from '../../git/commits'
import type { GitWriter } from '../../git/open'
import { replaceFile } from '../../system/replace-file'
import { commitFiles } from '../memory/commit'
import { freeDisplayName, identify, namesFit, type Remembered, sharesWord } from './identify'
import { inMemory } from './memory-files'
import { readGitUser, readPeople, writePerson } from './people'

/** Commits a file for the user in `people/`, unless one there is theirs. */
export async function introduce(
  git: GitWriter,
  branch: string,
  remembered?: Remembered,
): Promise<void> {
  const user = await readGitUser([git.folder], git.machine.env)
  const name = user.name ?? ''
  const listed = readPeople(git.folder)
  const named = findPerson(listed, name) ?? findPerson(listed, handleOf(name))
  const ownEmails = named?.emails.length === 0 ? await emailInHistory(git, named) : []
  const people = listed.map((person) => {
    if (person === named) return { ...person, emails: [...person.emails, ...ownEmails] }
    // An address under an unrelated name is one that several people use.
    return sharesWord(person, name) ? person : { ...person, emails: [] }
  })
  const me = identify(user, people, remembered)
  if (people.some(({ handle }) => handle === me.handle)) return

  const file = `people/${me.handle}.md`
  const content = Buffer.from(writePerson({ ...me, name: freeDisplayName(people, name) }))
  await replaceFile(inMemory(git.folder, file), content)
  await commitFiles(git, branch, new Map([[file, content]]), { me, message: `Add ${me.handle}` })
}

/** For a file that states no address: the one under which its person committed it. */
async function emailInHistory(git: GitWriter, person: Person): Promise<string[]> {
  const author = await authorWhoAdded(git, `people/${person.handle}.md`)
  return author && namesFit(author.name, person.name) ? [nameKey(author.email)] : []
}
