import { plain, withoutRemarks } from '../document/inline'
import { saysNothing } from '../statements/items'

const MAX_NAME_LENGTH = 60

/** The names in a field such as "Ana, Bo and Cy". A sentence holds none. */
function peopleIn(value: string): string[] {
  const names = withoutRemarks(plain(value).replace(/^\[(.*)\]$/, '$1'))
    .split(/[,;、\n]| (?:and|&) /)
    .map((name) => name.trim().replace(/^@/, ''))
    .filter((name) => !saysNothing(name))
  const isName = (name: string): boolean =>
    name.length <= MAX_NAME_LENGTH && name.split(' ').length <= 4
  return names.every(isName) ? names : []
}

/** The author and recipients, which the author's field may hold both of: "Ana → Bo". */
export function readPeople(from = '', to = ''): { author: string | null; recipients: string[] } {
  const [author = '', addressed = ''] = from.split(/→|->/)
  return { author: peopleIn(author)[0] ?? null, recipients: peopleIn(to || addressed) }
}
