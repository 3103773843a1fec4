import type { Person } from '../../../../shared/models/team'

export interface Address {
  topic: string
  recipient: Person | null
  /** A name that matches nobody. The handoff is then unaddressed. */
  unknown: string | null
}

const SELF = /^(?:self|myself|me)$/i
const PICK_UP = / to pick up$/i
const MAX_NAME_CHARACTERS = 100
const NAME_LIKE = /^@?(?:\p{L}[\p{Ll}\p{Lo}'-]*|\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+)$/u

/** Names compare without case, and without the `@` of a mention. */
export const nameKey = (name: string): string =>
  name.normalize('NFC').trim().replace(/^@/, '').toLowerCase()

/** A display name wins over a handle. A mail address names someone too. */
export function findPerson(people: readonly Person[], name: string): Person | null {
  const key = nameKey(name)
  const byName = people.filter((one) => nameKey(one.name) === key || one.emails.includes(key))
  const byHandle = (person: Person): boolean => nameKey(person.handle) === key
  return (byName.length === 1 ? byName[0] : people.find(byHandle)) ?? null
}

export function addressTo(topic: string, name: string, people: readonly Person[]): Address {
  const recipient = findPerson(people, name)
  return { topic, recipient, unknown: recipient || SELF.test(name) || name === '' ? null : name }
}

/** Splits `<topic> to <name>` and `<topic> for <name> [to pick up]`. The text is one line. */
export function splitAddress(text: string, people: readonly Person[]): Address {
  const sentence = text.replace(PICK_UP, '')
  const nearEnd = Math.max(0, sentence.length - MAX_NAME_CHARACTERS)
  const splits = [...sentence.matchAll(/(?:^| )(to|for) (?=\S)/gi)]
    .filter(({ index }) => index >= nearEnd)
    .map(({ 0: between, 1: word = '', index }) => ({
      isTo: word.toLowerCase() === 'to',
      name: sentence.slice(index + between.length),
      topic: sentence.slice(0, index),
    }))
  const known = splits.find(({ name }) => SELF.test(name) || findPerson(people, name))
  if (known) return addressTo(known.topic, known.name, people)

  // "Tests for billing" and "Migrate to Postgres" name nobody, and must keep their last word.
  const last = splits.at(-1)
  const isPickUp = sentence !== text
  if (!last || !(isPickUp || NAME_LIKE.test(last.name))) return addressTo(text, '', people)
  const isAddress = isPickUp || (last.isTo && last.topic.includes(' '))
  return addressTo(isAddress ? last.topic : text, last.name, people)
}
