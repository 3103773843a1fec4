// What people type must not become a heading, a fence, a comment or a table cell of the file.

const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu
const OPENS_BLOCK = /^( {0,3})(#|```|~~~|<|[|]|[-=_*]{3,} *$)/

const printable = (text: string): string => text.replace(/\r\n?/g, '\n').replace(CONTROLS, '')

export const asOneLine = (text: string): string => printable(text).replace(/\s+/g, ' ').trim()

const withoutComments = (text: string): string => text.replaceAll('<!--', '<\\!--')

export const escapeInline = (text: string): string =>
  withoutComments(asOneLine(text)).replace(OPENS_BLOCK, '$1\\$2')

export function escapeProse(text: string): string {
  const lines = withoutComments(printable(text)).trim().split('\n')
  return lines.map((line) => line.trimEnd().replace(OPENS_BLOCK, '$1\\$2')).join('\n')
}

export const escapeCell = (text: string): string =>
  withoutComments(asOneLine(text)).replace(/[|`]/g, '\\$&')

export const unescape = (text: string): string => text.replace(/\\([#`~<|=_*!-])/g, '$1')
