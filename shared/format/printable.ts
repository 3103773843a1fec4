/** What colours a terminal or moves its cursor, and what sets its title or makes a link. */
const ESCAPE_SEQUENCE =
  // eslint-disable-next-line no-control-regex -- It finds the escape character on purpose.
  /(?:\u001b\[|\u009b)[\d;:?]{0,40}[a-z]|\u001b\][^\u0007\u001b\n]{0,2000}(?:\u0007|\u001b\\)/gi
/** Controls other than white space, and the marks that reorder text. */
const UNPRINTABLE = /[^\P{Cc}\s]|[\u202a-\u202e\u2066-\u2069]/gu

/** Text from a file, without what would show as a box or turn the words around it backwards. */
export function printable(text: string): string {
  return withoutUnprintables(text.replace(ESCAPE_SEQUENCE, ''))
}

export const withoutUnprintables = (text: string): string => text.replace(UNPRINTABLE, '')
