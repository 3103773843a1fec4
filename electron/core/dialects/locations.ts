// Paths here are POSIX and relative to a worktree. Hooks load this file, so it imports no parser.
import { posix } from 'node:path'

/** The word for a handoff, anywhere in the name of a file or folder. */
const HANDOFF_WORD = new RegExp(
  [
    '(?<![a-z])hand[-_ ]?(?:off|over)|(?:session|agent|project|context|ai)hand(?:off|over)',
    '(?:ü|ue|(?<![a-z])u)bergabe|traspaso|(?<![a-z])passation|passagem[-_ ]de[-_ ]',
    'hikitsugi|引き?継|申し送り|交接|인수[-_ ]?인계|핸드오프|передача[-_ ](?:дел|контекста|сессии)',
  ].join('|'),
)
const OTHER_NAMES =
  /^(?:\.?continue[-_]here|whats[-_]next|next[-_]session(?:[-_]prompt)?|resume[-_]here)$/
const TEXT_EXTENSIONS = new Set(['.md', '.markdown', '.txt'])
const FOLDER_NOTES = /^(?:readme(?:\..+)?|index|rules|claude|agents|gemini|skill|changelog)$/
const NOT_A_NOTE = /\.(?:prompt|agent)$|^handoff_(?:pinned|raw_)/
/** Elsewhere in a name, or after a date, these words are the topic: `handoff-schema-migration`. */
const BLANK_FORM =
  /^[._]?(?:template|tmpl)(?![a-z])|(?<![a-z])(?:templates?|schemas?|tmpl)(?:[-_. ]v?[\d.]{1,8}|[-_. ][a-z]{2})?$/
const DATED = /20\d\d[-_.]?[01]\d[-_.]?[0-3]\d/
/** A title that says what the file is, not what it is about: `Handoff: auth`, not `Handoff protocol`. */
const HANDOFF_TITLE =
  /^#{1,2} [^a-z\n]{0,8}(?:(?:session|agent|project|context) )?hand-?(?:off|over)(?: (?:notes?|document|doc|summary))? ?(?:[:—–(|]|- |\d|$)/i
const HANDOFF_FOLDER =
  /^[._]?(?:\d+[-_])?(?:(?:session|agent|ai|claude|context)[-_])?(?:hand[-_]?(?:off|over)s?(?:[-_](?:history|archive|notes|docs))?|(?:ü|ue)bergaben?|引き?継ぎ?|交接|인수인계)$/
/** Folders that hold definitions or other people's code, whatever their files are called. */
const EXCLUDED_FOLDER =
  /^(?:\.git|node_modules|vendor|\.?venv|site-packages|skills?|commands?|_?templates?|schemas?|__macosx|_*fixtures_*|testdata|handoff_backups)$/
const DIALECT_PATHS = [
  /(?:^|\/)\.remember\/remember\.md$/,
  /(?:^|\/)\.(?:canon|claude)\/tasks\/session-[^/]+\.md$/,
  /(?:^|\/)\.canon\/compact\/[^/]+\.md$/,
  /(?:^|\/)memory-bank\/sessions\/[^/]+\.md$/,
  /(?:^|\/)memory-bank\/[^/]+\.json$/,
  /(?:^|\/)\.planning\/(?:[^/]+\/)*handoff\.json$/,
]
/** Agent definitions, and whole checkouts that are worktrees of their own. */
const EXCLUDED_PATH = /(?:^|\/)\.(?:claude|github|cursor)\/(?:agents|worktrees|rules|prompts)\//

const fold = (path: string): string => path.normalize('NFC').toLowerCase()

/** Whether a file may be a handoff, by name or folder. Its content has the last word. */
export function isHandoffPath(relativePath: string): boolean {
  // On macOS, `mktemp -t handoff.md` puts its random letters after the extension.
  const path = fold(relativePath.replace(/(?<=\.md)\.(?=[a-z\d]*[A-Z])[A-Za-z\d]{8,10}$/, ''))
  const { dir, name, ext } = posix.parse(path)
  const folders = dir.split('/')
  if (isRuledOut(path)) return false
  if (DIALECT_PATHS.some((pattern) => pattern.test(path))) return true
  if (ext === '.json')
    return /^(?:session[-_])?hand(?:off|over)(?:[-_](?:bundle|\d.*))?$/.test(name)
  if (!TEXT_EXTENSIONS.has(ext)) return false
  if (HANDOFF_WORD.test(name) || OTHER_NAMES.test(name)) return true
  return ext !== '.txt' && folders.some((folder) => HANDOFF_FOLDER.test(folder))
}

/** Whether a file of any name calls itself a handoff, where one may lie. */
export function isTitledHandoff(relativePath: string, text: string): boolean {
  const [firstLine = ''] = text.slice(0, 300).trimStart().split(/\r?\n/, 1)
  return HANDOFF_TITLE.test(firstLine) && !isRuledOut(fold(relativePath))
}

function isRuledOut(foldedPath: string): boolean {
  const { dir, name } = posix.parse(foldedPath)
  return (
    name.startsWith('._') ||
    FOLDER_NOTES.test(name) ||
    NOT_A_NOTE.test(name) ||
    (BLANK_FORM.test(name) && !DATED.test(name)) ||
    EXCLUDED_PATH.test(foldedPath) ||
    dir.split('/').some((folder) => EXCLUDED_FOLDER.test(folder))
  )
}

const NOTE_FOLDERS = [
  // Every tool and plugin has a hidden folder of its own.
  /^\.[^/]+$/,
  /^(?:\.claude\/)?(?:docs?|documentation|notes|plans?|planning|context|sessions?|tasks|ai|memory)$/,
  /^docs?\/(?:archived?|sessions?|notes|plans?|planning|dev|development|internal|ai|agents?|context|project|status)$/,
  /^\.canon\/(?:tasks|compact)$/,
  /^\.planning\/phases(?:\/[^/]+)?$/,
  /^memory-bank(?:\/sessions)?$/,
  /^thoughts(?:\/shared)?$/,
]
const LEVELS_BELOW_HANDOFF_FOLDER = 2

/** Whether a walk down from the worktree's root should list and watch this folder. */
export function shouldLookInside(relativeFolder: string): boolean {
  const path = fold(relativeFolder).replace(/\/$/, '')
  if (path === '' || path === '.') return true
  const folders = path.split('/')
  if (folders.some((folder) => EXCLUDED_FOLDER.test(folder))) return false
  if (NOTE_FOLDERS.some((pattern) => pattern.test(path))) return true
  const at = folders.findIndex((folder) => HANDOFF_FOLDER.test(folder))
  if (at === -1 || folders.length - 1 - at > LEVELS_BELOW_HANDOFF_FOLDER) return false
  return shouldLookInside(folders.slice(0, at).join('/'))
}

const HISTORIES = [
  { kept: /(^|\/)\.handoff-history\/v\d+\.md$/, current: '$1HANDOFF.md' },
  {
    kept: /(^|\/)\.claude\/handoff_history\/(?:worktrees\/.+|handoff_\d{4}-\d\d-\d\d_\d{6}(?:_\d+)?)\.md$/,
    current: '$1.claude/handoff_current.md',
  },
]

/** For a file in a dialect's own history folder, the handoff that it is a version of. */
export function earlierVersionOf(relativePath: string): string | null {
  const history = HISTORIES.find(({ kept }) => kept.test(relativePath))
  return history ? relativePath.replace(history.kept, history.current) : null
}

/** A handoff, an earlier version of one, or what a memory bank keeps beside its sessions. */
export function belongsToHandoff(relativePath: string): boolean {
  const isOfBank = /(?:^|\/)memory-bank\/(?:index|memories\/[^/]+)\.md$/.test(relativePath)
  return isOfBank || isHandoffPath(relativePath) || earlierVersionOf(relativePath) !== null
}

/** The same as `earlierVersionOf` under `~/.claude/handoffs`, where `historyPath` is the digest's `history_path`. */
export function homeEarlierVersionOf(
  pathInHandoffsDir: string,
  historyPath: string,
): string | null {
  const { dir, base } = posix.parse(pathInHandoffsDir)
  if (dir === 'sessions/archive' && base.endsWith('.md')) return `sessions/${base}`
  const isKept =
    /^v\d+\.md$/.test(base) && posix.join(posix.dirname(dir), '/') === posix.join(historyPath, '/')
  return isKept ? `sessions/${posix.basename(dir)}.md` : null
}

/** The folder whose files complete this one: a bundle session's memories. */
export function companionFolderOf(relativePath: string): string | null {
  const bank = /^((?:.*\/)?memory-bank)\/sessions\/[^/]+\.md$/i.exec(relativePath)?.[1]
  return bank === undefined ? null : `${bank}/memories`
}

/** GSD writes one pause twice, and so does a bundle. The JSON gives way to the Markdown. */
export function supersededBy(
  relativePath: string,
  allRelativePaths: Iterable<string>,
): string | null {
  const session = relativePath.replace(/(?<=(?:^|\/)memory-bank\/)([^/]+)\.json$/, 'sessions/$1.md')
  if (session !== relativePath) return [...allRelativePaths].includes(session) ? session : null
  const planning = /^((?:.*\/)?\.planning\/)handoff\.json$/i.exec(relativePath)?.[1]
  if (planning === undefined) return null
  const pauses = [...allRelativePaths].filter(
    (path) => path.startsWith(planning) && fold(posix.basename(path)) === '.continue-here.md',
  )
  // With several, names alone cannot tell which one the JSON repeats, so nothing is hidden.
  return pauses.length === 1 ? (pauses[0] ?? null) : null
}
