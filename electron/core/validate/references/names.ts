// What a single word or code span could name, by its shape alone.
import type { LineRange, Name, PathName, ScriptName, SymbolName } from './model'

const MAX_NAME_CHARS = 300

const LINE_SUFFIX = /(?::L?|#L)(\d{1,6})(?:[-–~]L?(\d{1,6})|:\d{1,4})?(?:,\d[\d,-]*)?\+?$/
const SYMBOL_SUFFIX = /(?<=\.\w{1,6})(?:::?|#)([A-Za-z_][\w.:]*)(?:\(\))?$/
const FILE_NAME =
  /(?:^|\/)(?:[^/]*\.[A-Za-z][A-Za-z\d_-]{0,14}|(?:Make|Docker|Just|just|Gem|Rake|Proc|Jenkins|Caddy)file)$/
const NOT_IN_A_PATH = /[*?<>|"`={}]|:(?!\/)|^-|\/\/|^\.+$/

const IDENTIFIER = /^[A-Za-z_][\w$]*$/
const DISTINCT = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]/
const DECLARATION_WORDS =
  /^(?:(?:export|async|pub|public|private|static|function|def|fn|func|fun|class|interface|type|struct|enum|const|let|var|val|new|await) )+/
/** A name, then perhaps arguments, a value, a type or an arity. */
const SYMBOL =
  /^[<@$]?([A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*)[?!]?(\(.*|<.*| ?[=:] ?.+|\/\d| ?\/?>)?$/
const PACKAGE = /^(?:@[a-z][\w-]*\/[a-z][\w-]*|[a-z][a-z\d]*(?:-[a-z\d]+)+)$/
const LITERALS =
  /^(?:true|false|null|nil|none|undefined|this|self|main|master|string|number|void|head)$/i
/** Products that are spelled like identifiers. */
const BRANDS =
  /^(?:(?:Java|Type)Script|Git(?:Hub|Lab)|(?:mac|i|iPad)OS|i(?:Phone|Pad)|(?:Postgre|My|No)SQL|SQLite|MongoDB|GraphQL|O?Auth\d?|Open(?:AI|API)|WebSockets?|PowerShell|YouTube|LinkedIn|FastAPI|gRPC|PyPI|ESLint)$/

const PACKAGE_COMMAND =
  /\b(npm|pnpm|yarn|bun|composer|deno)(?: (?:--filter|-F|-C|--prefix|--cwd|-w|workspace) \S+)?( run(?:-script)?| task)?(?: -[\w-]+){0,3} ([a-z][\w:.-]*\w)/g
const TARGET_COMMAND = /(?:^|&& |; )(make|just)(?: -\w+){0,3} ([a-z][\w.-]*\w)/g

export function namesOfWord(word: string, isCode: boolean): Name[] {
  if (word.length > MAX_NAME_CHARS) return []
  if (/^[\da-f]{7,64}$/.test(word)) return [{ kind: 'commit', sha: word }]
  const range = /^([\da-f]{7,64})\.{2,3}([\da-f]{7,64})$/.exec(word)
  if (range) return range.slice(1).map((sha) => ({ kind: 'commit', sha }))
  const member = SYMBOL_SUFFIX.exec(word.replace(LINE_SUFFIX, ''))
  const path = pathOf(member ? word.slice(0, member.index) : word)
  const symbol = symbolOf(member?.[1] ?? word, isCode || member !== null)
  const isBranchLike = /^\w[\w./+-]*\w$/.test(word) && (isCode || /[/-]/.test(word))
  return [
    ...(path ? [path] : []),
    ...(symbol ? [symbol] : []),
    ...(isBranchLike ? [{ kind: 'branch', name: word } as const] : []),
  ]
}

export function pathOf(word: string): PathName | null {
  const suffix = LINE_SUFFIX.exec(word)
  const path = word
    .slice(0, suffix?.index)
    .replaceAll('\\', '/')
    // An elided middle, an import alias and an agent's @-mention leave the end of a path.
    .replace(/^.*(?:\.{3}|…)\/|^@\/|^@(?=.*\.\w+$)|^(?:\.\/)+/, '')
  if (NOT_IN_A_PATH.test(path) || !(FILE_NAME.test(path) || /.\//.test(path))) return null
  return { kind: 'path', path, lines: suffix && rangeOf(suffix[1], suffix[2]) }
}

export function rangeOf(first = '', last = first): LineRange | null {
  const range = { first: Number(first), last: Math.max(Number(first), Number(last)) }
  return range.first > 0 ? range : null
}

export function symbolOf(word: string, isCode: boolean): SymbolName | null {
  if (isCode && PACKAGE.test(word))
    return { kind: 'symbol', name: word, owner: null, isDistinct: false }
  const [, qualified = '', rest = ''] = SYMBOL.exec(word.replace(DECLARATION_WORDS, '')) ?? []
  const parts = qualified.split(/\.|::|#|->/)
  const name = parts.at(-1) ?? ''
  if (name.length < 3 || !IDENTIFIER.test(name) || LITERALS.test(name)) return null
  const isDistinct = DISTINCT.test(name) && !BRANDS.test(name)

  // `name.ext` on its own is a file or a host.
  if (parts.length > 1 && !isDistinct && rest === '' && /\.[a-z\d]{1,5}$/.test(qualified))
    return null
  if (!isCode && !isDistinct && rest !== '()') return null
  return { kind: 'symbol', name, owner: parts.at(-2) ?? null, isDistinct }
}

/** The scripts that the commands in a text would run. */
export function scriptsIn(text: string, isCode: boolean): (ScriptName & { written: string })[] {
  const scripts: (ScriptName & { written: string })[] = []
  for (const [written, tool, run, name = ''] of text.matchAll(PACKAGE_COMMAND)) {
    const runsWithoutRun =
      tool === 'pnpm' || tool === 'yarn' || /^npm (?:test|start)$/.test(written)
    if (run || runsWithoutRun) scripts.push({ kind: 'script', runner: 'package', name, written })
  }
  // In prose, "make" and "just" are ordinary words.
  for (const [, tool = '', name = ''] of isCode ? text.matchAll(TARGET_COMMAND) : []) {
    const runner = tool === 'make' ? 'make' : 'just'
    scripts.push({ kind: 'script', runner, name, written: `${tool} ${name}` })
  }
  return scripts
}
