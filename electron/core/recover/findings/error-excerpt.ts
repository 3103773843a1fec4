import { stripVTControlCharacters } from 'node:util'

const MAX_LINE_CHARS = 400
const MOST_LINES = 6

const NOISE =
  /^(Exit code \d+$|> |test at |[ℹ#] \w+ [\d.]+$|[✔✓√]|ok\s|PASS\b|=== RUN|npm (warn|notice|error (A complete log|Did you mean|To see a list| {2}))|[✖✗] failing tests:|\+ actual - expected|[-=_^~⎯\s…]*$|npm error$|\[?\w*\]? ?\$ )/
const STACK_FRAME = /^at .*[:(]/
const TROUBLE =
  /error|fail|[✖✗×✕]|panic|exception|assert|expected|cannot|can't|not found|no such|denied|fatal|conflict|missing|undefined|timed out|^E {2}|^\S+:\d+:/i

/** The few lines of a failed command's output that say what went wrong. */
export function errorExcerpt(output: string): string {
  const lines = stripVTControlCharacters(output)
    .replace(/<\/?tool_use_error>/g, '')
    .split(/[\r\n]+/)
    .map((line) => wholeWords(line.trim()).replace(/ \([\d.]+ ?m?s\)$/, ''))
  const telling = [...new Set(lines.filter((line) => !NOISE.test(line)))]
  const first = telling.findIndex((line) => TROUBLE.test(line))
  // A traceback names its error last.
  const isLastWord = first < 0 || output.includes('Traceback (most recent call last)')
  const chosen = isLastWord ? telling.slice(-3) : telling.slice(first, first + MOST_LINES)
  const stackStart = chosen.findIndex((line, at) => at > 0 && STACK_FRAME.test(line))
  return (stackStart < 0 ? chosen : chosen.slice(0, stackStart)).join('\n') || (lines[0] ?? '')
}

/** Half of a secret would not be recognised as one. */
function wholeWords(line: string): string {
  if (line.length <= MAX_LINE_CHARS) return line
  return `${line.slice(0, line.lastIndexOf(' ', MAX_LINE_CHARS) + 1)}…`
}
