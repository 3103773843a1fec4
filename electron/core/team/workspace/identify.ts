// Who the user is among a team's people. A mail address decides before a name does.
import { BatonError } from '../../../../shared/errors'
import { titleCase } from '../../../../shared/format/team'
import type { Person } from '../../../../shared/models/team'
import { findPerson, nameKey } from '../../dialects/team/address'
import { freePath, handleOf } from '../../dialects/team/names'
import type { GitUser, Me } from './people'

/** What this machine remembers of the user, besides git's settings. */
export interface Remembered {
  ownHandle: string | null
  joinedEmail: string | null
}

export function identify(user: GitUser, people: readonly Person[], remembered?: Remembered): Me {
  const { name, email } = user
  const firstWord = handleOf(name ?? '')
  if (name === null || firstWord === '') {
    const message = `Baton takes your name from git, which has none. Set it: git config --global user.name "Your Name"`
    throw new BatonError('unavailable', message)
  }
  const named = findPerson(people, name) ?? findPerson(people, firstWord)
  const person =
    people.find(({ handle }) => nameKey(handle) === nameKey(remembered?.ownHandle ?? '')) ??
    withEmail(people, email, name) ??
    withEmail(people, remembered?.joinedEmail ?? null, name) ??
    (named && mayBe(named, name, email) ? named : newPerson(people, name, email))
  // A name that leads to someone else is not the user's.
  const isOwn = (alias: string): boolean => (findPerson(people, alias) ?? person) === person
  const names = [person.handle, person.name, name, firstWord].filter(isOwn)
  return {
    ...person,
    author: isOwn(firstWord) ? firstWord : handleOf(person.handle),
    aliases: [...new Set(names.map(nameKey))],
    gitName: name,
    gitEmail: email,
    namesake: named === person ? null : named,
  }
}

/** Where several people share an address, the name decides among them. */
function withEmail(people: readonly Person[], email: string | null, name: string): Person | null {
  const found = people.filter(({ emails }) => email !== null && emails.includes(nameKey(email)))
  const similar = found.filter((person) => sharesWord(person, name))
  return findPerson(found, name) ?? similar[0] ?? found[0] ?? null
}

const nameWords = (name: string): string[] => nameKey(name).match(/[\p{L}\p{N}]+/gu) ?? []

/** "Ana Ruiz" shares one with "A. Ruiz" and with "aruiz", but none with "Bo Lindqvist". */
export function sharesWord(person: Person, name: string): boolean {
  const holds = (whole: string, part: string): boolean =>
    whole === part || (part.length > 2 && whole.includes(part))
  return nameWords(`${person.name} ${person.handle}`).some((one) =>
    nameWords(name).some((other) => holds(one, other) || holds(other, one)),
  )
}

/** "Ana" and "Ana R." fit "Ana Ruiz". "Ana Berg" does not. */
export function namesFit(one: string, other: string): boolean {
  const isWithin = (short: string, long: string): boolean =>
    nameWords(short).every((word) => nameWords(long).some((full) => full.startsWith(word)))
  return isWithin(one, other) || isWithin(other, one)
}

/** Whether neither address nor name speaks against a person whom the user's name leads to. */
function mayBe(person: Person, name: string, email: string | null): boolean {
  if (email !== null && person.emails.length > 0) return false
  const isFullName = (some: string): boolean => some.includes(' ')
  return !isFullName(person.name) || !isFullName(name) || namesFit(person.name, name)
}

const isTaken = (people: readonly Person[], wanted: string): boolean =>
  people.some(({ handle, name }) => [handle, name].map(nameKey).includes(nameKey(wanted)))

/** The name itself, or with a number if it would lead to someone else: `Ana 2`. */
export function freeDisplayName(people: readonly Person[], name: string): string {
  let free = name
  for (let count = 2; isTaken(people, free); count++) free = `${name} ${count}`
  return free
}

/** Someone who is not in `people/`. If their first name is taken, the handle is the whole name. */
function newPerson(people: readonly Person[], name: string, email: string | null): Person {
  const emails = email === null ? [] : [nameKey(email)]
  const first = handleOf(name)
  if (!isTaken(people, first)) return { handle: first, name: titleCase(first), emails }
  const whole = name.split(' ').map(handleOf).filter(Boolean).join('-')
  const handle = freePath(whole, (wanted) => isTaken(people, wanted))
  return { handle, name: freeDisplayName(people, name), emails }
}

/** Baton cannot tell a second Ana from the first one with a second address, so it says what it did. */
export function describeNamesake({ namesake, handle, gitEmail }: Me): string | null {
  if (namesake === null) return null
  const remedy =
    gitEmail &&
    ` If that is you, add the line "Email: ${gitEmail}" to people/${namesake.handle}.md.`
  return `You are "${handle}", since "${namesake.handle}" is ${namesake.name}.${remedy ?? ''}`
}
