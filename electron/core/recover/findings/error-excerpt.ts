import { stripVTControlCharacters } from 'node:util'

const MAX_LINE_CHARS = 400
const MOST_LINES = 5

/** The mark of a passing test outranks its name, which may well hold "error". */
const PASSING =
  /^(\S+: )?(\(pass\)|[✔✓√]|ok\s|(--- )?PASS\b|=== RUN)|\b(PASSED|\.\.\. ok)\b|\b0 (fail|errors?)/
const NOISE =
  /^(Exit code \d+$|\d+ +\| |> |test at |[ℹ#] \w+ [\d.]+$|npm (warn|notice|error (A complete log|Did you mean|To see a list| {2}))|[✖✗] failing tests:|\+ actual - expected|[-=_^~⎯\s…]*$|npm error$|(\[?[\w:-]*\]? ?)?[$❯] |(Chunk ID|Wall time|Process exited|Original token count|Output:))/
/** What a task runner puts before each line, such as `web:test: `. */
const TASK_PREFIX = /^[@\w/-]+:[a-z][\w:-]*:( |$)/
const STACK_FRAME = /^at .*[:(]/
/** How tools report a fault. The second only hints at one, and counts where the first finds nothing. */
const TROUBLE = [
  /\b\w*Error\b|\berror(\[\w+\]| TS\d+)?:|\bERROR\b|\bFAIL(ED)?\b|\(fail\)|[✖✗×✕●]|\bpanic:|\bfatal:|Exception\b|^E {2}|^\S+:\d+(:\d+)?:|^not ok /,
  /error|fail|assert|expected|cannot|can't|not found|no such|denied|conflict|missing|undefined|timed out|warning/i,
]

/** The first lines of an output that say what went wrong. Empty if none does. */
export function errorLines(output: readonly string[]): string[] {
  const telling = tellingLines(output)
  // A traceback names its error last.
  if (telling.some((line) => line.startsWith('Traceback (most recent'))) return telling.slice(-3)
  const first = TROUBLE.map((sign) => telling.findIndex((line) => sign.test(line))).find(
    (at) => at >= 0,
  )
  const chosen = first === undefined ? [] : telling.slice(first, first + MOST_LINES)
  const stackStart = chosen.findIndex((line, at) => at > 0 && STACK_FRAME.test(line))
  return stackStart < 0 ? chosen : chosen.slice(0, stackStart)
}

/** Of a failed command's output, its error lines, else its last. */
export function errorExcerpt(output: string): string {
  const lines = output.replace(/<\/?tool_use_error>/g, '').split(/[\r\n]+/)
  const errors = errorLines(lines)
  return (errors.length > 0 ? errors : tellingLines(lines).slice(-2)).join('\n')
}

function tellingLines(output: readonly string[]): string[] {
  const lines = output.map((line) =>
    wholeWords(stripVTControlCharacters(line).replace(TASK_PREFIX, '').trim()).replace(
      / [([][\d.]+ ?m?s[)\]]$/,
      '',
    ),
  )
  return [...new Set(lines.filter((line) => !NOISE.test(line) && !PASSING.test(line)))]
}

/** Half of a secret would not be recognised as one. */
function wholeWords(line: string): string {
  if (line.length <= MAX_LINE_CHARS) return line
  return `${line.slice(0, line.lastIndexOf(' ', MAX_LINE_CHARS) + 1)}…`
}
