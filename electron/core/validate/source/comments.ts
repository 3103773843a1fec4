import { isProse } from './kinds'

interface CommentStyle {
  files: RegExp
  /** Starts a comment at the start of a line, or between spaces. */
  line: RegExp
  /** Opening and closing marks. Only a block that starts its line is recognised. */
  blocks: [open: string, close: string][]
}

const TRIPLE_QUOTE = '"""'

const STYLES: CommentStyle[] = [
  {
    files:
      /(?:\.(?:pyi?|rb|rake|sh|bash|zsh|ps1|pl|r|exs?|jl|nix|tf|gd|ya?ml|toml|cmake|mk)|makefile|dockerfile|justfile|gemfile)$/i,
    line: /^\s*#|\s#\s/,
    blocks: [[TRIPLE_QUOTE, TRIPLE_QUOTE]],
  },
  { files: /\.(?:sql|lua|hs|elm)$/i, line: /^\s*--|\s--\s/, blocks: [['/*', '*/']] },
  {
    files: /./,
    line: /^\s*\/\/|\s\/\/\s/,
    blocks: [
      ['/*', '*/'],
      ['{/*', '*/'],
      ['<!--', '-->'],
    ],
  },
]

/** The same lines, without their comments. */
export function withoutComments(path: string, lines: string[]): string[] {
  const style = isProse(path) ? undefined : STYLES.find(({ files }) => files.test(path))
  if (!style) return lines
  let awaited: string | null = null
  let isInString = false
  return lines.map((line) => {
    let rest = line
    if (awaited === null) {
      const trimmed = line.trimStart()
      const block = style.blocks.find(([open]) => trimmed.startsWith(open))
      // Quotes that close a string, as in `sql = """`, must not be taken to open a comment.
      const closesString = isInString && line.includes(TRIPLE_QUOTE)
      if (!block || closesString) {
        if (line.split(TRIPLE_QUOTE).length % 2 === 0) isInString = !isInString
        return line.slice(0, style.line.exec(line)?.index)
      }
      awaited = block[1]
      rest = trimmed.slice(block[0].length)
    }
    const end = rest.indexOf(awaited)
    if (end === -1) return ''
    rest = rest.slice(end + awaited.length)
    awaited = null
    return rest
  })
}
