// A Windows program gets one line and splits it itself. These write that line.
import path from 'node:path'

/** `cmd` reads no longer line, and `CreateProcess` takes none longer than the second. */
const MAX_BATCH_CHARS = 8000
export const MAX_COMMAND_LINE_CHARS = 32_000

/** What `cmd` is started with to run one line, whatever the registry sets for it. */
const CMD_FLAGS = ['/d', '/e:on', '/v:off', '/s', '/c']

/** Without it, `cmd` prefers a project's own `node.exe` to the one on the PATH. */
export const NO_SEARCH_IN_FOLDER = { NoDefaultCurrentDirectoryInExePath: '1' }

/** Its arguments come from `cmdArguments`, and must not be quoted again. */
export const isCmd = (program: string): boolean =>
  path.win32.basename(program).toLowerCase() === 'cmd.exe'

/** Backslashes count double before a quote, and so before the closing one. */
const inQuotes = (word: string, quote: string): string =>
  `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, end) => slashes + slashes + (end ? quote : ''))}"`

/** The line that a program's C runtime splits into these arguments again. */
export function argumentLine(program: string, args: readonly string[]): string {
  return (isCmd(program) ? args : args.map((word) => inQuotes(word, '\\"'))).join(' ')
}

/** Has `cmd` run these words as they are. Null if it cannot: it ends at a line break. */
export function cmdArguments(words: readonly string[]): string[] | null {
  const line = words
    .map((word) => (/^[\w:\\/.-]+$/.test(word) ? word : inQuotes(word, '""')))
    .join(' ')
    // Nothing escapes `%`, but an empty slice of a variable keeps the next one from pairing with it.
    .replaceAll('%', '%%cd:~,%')
  return /[\r\n]/.test(line) || line.length > MAX_BATCH_CHARS ? null : [...CMD_FLAGS, `"${line}"`]
}

/** What a batch file that npm wrote starts, from that file's folder. Null for any other. */
export function npmShimTarget(batchText: string): { file: string; needsNode: boolean } | null {
  const [, byNode, file] = /(?:^|("%_prog%") +)"%dp0%\\([^"%]+)" +%\*\s*$/m.exec(batchText) ?? []
  if (file === undefined) return null
  const isKnown = byNode ? batchText.includes('"_prog=node"') : /\.exe$/i.test(file)
  return isKnown ? { file, needsNode: byNode !== undefined } : null
}
