import { createHash } from 'node:crypto'

/** Recognises a line in another version of its file, without keeping its text. */
export const lineMark = (line: string): string =>
  createHash('sha256').update(line.trim()).digest('base64url').slice(0, 8)

export const lineMarks = (text: string): string[] => [
  ...new Set(text.split('\n').flatMap((line) => (line.trim() === '' ? [] : lineMark(line)))),
]
