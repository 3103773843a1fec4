import { withStraightQuotes } from '../../transcripts/apply-changes'

/** The edit tool keeps a file's CRLF and curly quotes, and records neither. */
export const plain = (text: string): string => withStraightQuotes(text.replaceAll('\r\n', '\n'))

const TOKEN = /[\w$]+|[^\s\w$;,()'"`]/g

/** What a formatter leaves alone: no white space, quotes, commas, semicolons or parentheses. */
export const loose = (text: string): string => text.match(TOKEN)?.join(' ') ?? ''

const isWordChar = (char = ''): boolean => /\w/.test(char)

/** Finds `part`, but not within a longer word: `retries: 5` is not in `retries: 50`. */
export function indexOfWords(text: string, part: string): number {
  const [opensWord, closesWord] = [isWordChar(part[0]), isWordChar(part.at(-1))]
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) {
    const isInWord =
      (opensWord && isWordChar(text[at - 1])) || (closesWord && isWordChar(text[at + part.length]))
    if (!isInWord) return at
  }
  return -1
}

/** One content of a file, in the two forms in which edits are looked for. */
export class FileText {
  readonly plain: string
  private looseText: string | undefined

  constructor(plainText: string, looseText?: string) {
    this.plain = plainText
    this.looseText = looseText
  }

  get loose(): string {
    return (this.looseText ??= loose(this.plain))
  }

  /** With `before` back in place of `after`, or at the end where `after` cannot be found. */
  undoing(before: string, after: string, everywhere: boolean): FileText {
    const undo = (text: string, earlier: string, later: string, gap: string): string => {
      const at = later === '' ? -1 : indexOfWords(text, later)
      if (at < 0) return text + gap + earlier
      if (everywhere) return text.replaceAll(later, () => earlier)
      return text.slice(0, at) + earlier + text.slice(at + later.length)
    }
    const wasReformatted = after !== '' && !this.plain.includes(after)
    const looseText = wasReformatted ? this.loose : this.looseText
    return new FileText(
      undo(this.plain, before, after, '\n'),
      looseText && undo(looseText, loose(before), loose(after), ' '),
    )
  }
}
