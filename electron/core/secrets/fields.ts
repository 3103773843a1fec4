// Values under a telling name, in each way that files and languages join the two.
import type { Span } from '../../../shared/models/basics'
import { capturedSpan, matchAt } from './captures'
import { cuedPattern } from './cues'
import { isNamedSecret, type Writing } from './named-value'
import { classifyName, NAME_STEMS } from './names'
import { isCode, isCommitId, isRandom, isUnwordly, isUuid } from './values'

interface Name extends Span {
  text: string
}

interface Value extends Span {
  writing: Writing
}

/** Gives what might be the name's value, in one way of writing. */
type Form = (text: string, name: Name) => Value | null

const STEM = cuedPattern(
  NAME_STEMS,
  new RegExp(`(?:${NAME_STEMS.join('|')})(?<!pat(?=[a-z]))[\\w-]{0,60}`, 'iy'),
)
const NAME_START =
  /(?<=((?:(?:api|secret|access|private|public|publishable|license|auth) )?[\w.-]{0,60}))/iy
/** Only indentation, a listing's line number, or the sign of a diff or list comes before. */
const LINE_START =
  /(?<=(?:^|\n|\\n)[ \t]{0,40}(?:\d{1,7}[\t→:][ \t]{0,40})?(?:[-+*#] {0,40})?(?:\*\*|\[)?)/y
const LINE_END = /[ \t]{0,20}(?:$|\r?\n|\\n)| {1,20}#/y

const QUOTE = String.raw`\\{0,3}["'\x60]`
const QUOTED =
  /(?:[bru@LN]|base64:)?(?:\\{1,3}"([^"\r\n]{0,4000}?)\\{1,3}"|"""([^"]{1,4000})"""|"((?:[^"\\\r\n]|\\.){0,4000})"|'([^'\r\n]{0,4000})'|`([^`\r\n]{0,4000})`)/dy
/** Runs to a space or quote, or to where the next field of a URL or connection string begins. */
const BARE =
  /\\?["']?((?:(?![&;,][ \w-]{1,40}[=:]|\\[nr"]|<\/|\)\])[^\s"'`\u2000-\u30ff\u4e00-\u9fff\uff00-\uffef]){1,4000})/dy
const CLOSERS = /[.,;:)\]}]{1,8}$|\*\*$/
/** Words up to the end of the line. */
const WORDS = /[a-z\d]{1,30}(?: [a-z\d]{1,30}){2,11}(?=[ \t]{0,20}(?:$|\r?\n))/y
/** Mail providers issue passwords in this form, and people paste them without quotes. */
const FOUR_GROUPS = /[a-z]{4}(?: [a-z]{4}){3}(?![\w-])/y
/** As in `Bearer abc` or `FlyV1 abc`. */
const SCHEME = /[A-Z][A-Za-z]{2,9}\d? (?=[\w+/=.-]{20}|\[hidden)/y

/** As in "No token: `npm publish` failed". */
const COMMAND_IN_PROSE = /`[a-z][\w-]{0,30} [^`\r\n]{1,100}` [a-z]/y
/** ODBC's way to quote a value. A bare name in braces is a template's. */
const BRACED = /\{(?![A-Za-z_][\w.]{0,60}(?<!\d)\}|\{)([^}\r\n]{1,200})\}/dy

function quotedAt(text: string, at: number, writing: Writing = 'string'): Value | null {
  const match = matchAt(text, QUOTED, at)
  const span = match && capturedSpan(match)
  return span && { ...span, writing }
}

/** `writing` is that of a value without quotes. It is a `line` only if nothing follows it. */
function valueAt(text: string, at: number, writing: Writing): Value | null {
  const quoted = quotedAt(text, at, writing === 'setting' ? writing : 'string')
  if (quoted) return matchAt(text, COMMAND_IN_PROSE, at) ? null : quoted
  const braced = text.charAt(at - 1) === '=' && matchAt(text, BRACED, at)
  const inBraces =
    braced && /;\w{1,20}=$/.test(text.slice(Math.max(0, at - 22), at)) && capturedSpan(braced)
  if (inBraces) return { ...inBraces, writing: 'setting' }
  const words =
    writing !== 'expression' && matchAt(text, writing === 'line' ? WORDS : FOUR_GROUPS, at)
  if (words) return { start: at, end: at + words[0].length, writing }
  const match = matchAt(text, BARE, at + (matchAt(text, SCHEME, at)?.[0].length ?? 0))
  const span = match && capturedSpan(match)
  if (!span) return null
  const raw = text.slice(span.start, span.end)
  const bare = raw.replace(CLOSERS, '')
  // A placeholder is known by its closing bracket.
  const end = /^[<[{($]/.test(raw) ? span.end : span.start + bare.length
  const goesOn = writing === 'line' && !matchAt(text, LINE_END, end)
  return { start: span.start, end, writing: goesOn ? 'expression' : writing }
}

/** Where `pattern` ends, if it matches straight after the name. */
function after(text: string, name: Name, pattern: RegExp): number | null {
  const match = matchAt(text, pattern, name.end)
  return match && name.end + match[0].length
}

const before = (text: string, { start }: Name, chars: number): string =>
  text.slice(Math.max(0, start - chars), start)

const isFlag = ({ text }: Name): boolean => /^--?[a-zA-Z]/.test(text)

const opensLine = (text: string, name: Name): boolean =>
  matchAt(text, LINE_START, name.start) !== null

/** The closing quote or emphasis of the name, a type, then the sign. */
const SIGN = new RegExp(
  String.raw`(?:${QUOTE}\]?|\*\*|\]| \{ get;[\w ;]{0,20}\})?(?:(?:: ?| )&?(?:'static )?[\w[\]<>|?. ]{0,20}?(?:[sS]tr|[sS]tring|bytes?|None)\]?\??(?= ?=))?[ \t]{0,40}(?::=|\?=|\|\|=|=>|<-|=(?![=~])|:(?![:?+-])|：)(?:\*\*)?[ \t]{0,40}`,
  'y',
)

/** `NAME=value`, JSON, YAML, INI, headers, query strings and assignments in code. */
const assignment: Form = (text, name) => {
  const at = after(text, name, SIGN)
  if (at === null) return null
  const sign = text.slice(name.end, at)
  const lead = before(text, name, 40)
  // The branches of a condition, or a line of grep's output.
  if (/\? ["'`]?$/.test(lead) || (sign === ':' && /^\d+[:-]/.test(text.slice(at, at + 8))))
    return null
  if (sign === '=') {
    const isSetting = isFlag(name) || name.text === name.text.toUpperCase()
    const isArgument =
      /(?:\(|, )$/.test(lead) || /^\w+(?:\)|,(?!\w+=))/.test(text.slice(at, at + 60))
    if (isSetting && !/\($/.test(lead)) return valueAt(text, at, 'setting')
    const value = valueAt(text, at, 'expression')
    return value?.writing === 'expression' && !isArgument ? { ...value, writing: 'line' } : value
  }
  const isIndentedCode = sign.includes('=') && /(?:^|\n)[ \t]+$/.test(lead)
  const isOutsideCode = sign === ': ' && !/[{(=?]/.test(lead.slice(lead.lastIndexOf('\n') + 1))
  const isLine = (opensLine(text, name) || isOutsideCode) && !isIndentedCode
  return valueAt(text, at, isLine && !/^(?:self|this)\./.test(name.text) ? 'line' : 'expression')
}

const BLOCK_HEAD = /["']?:[ \t]{1,9}[|>][-+\d]{0,2}[ \t]{0,9}\r?\n([ \t]{1,40})(?=\S)/y

/** YAML's `name: |`, with the value on the lines below. */
const blockScalar: Form = (text, name) => {
  const head = matchAt(text, BLOCK_HEAD, name.end)
  if (!head) return null
  const start = name.end + head[0].length
  const lines = new RegExp(String.raw`[^\r\n]+(?:\r?\n${head[1]}[^\r\n]+){0,200}`, 'y')
  const end = start + (matchAt(text, lines, start)?.[0].length ?? 0)
  return { start, end, writing: 'setting' }
}

const VALUE_MEMBER = new RegExp(
  String.raw`(?:${QUOTE}|</\w{1,20}>)?(?:(?!\b(?:name|key)\b|[}]|/>|\n[ \t]*(?:-|\r?\n))[^]){1,200}?(?<![\w-])(?:--)?(?:\w{0,12}value|default|secret[-_]?string)(?:${QUOTE})?(?:[ \t]{0,20}[:=][ \t]{0,9}|>|(?<=--[\w-]+) )`,
  'iy',
)
const NAME_MEMBER = new RegExp(
  String.raw`(?:(?:name|key|-id)(?:${QUOTE})?(?:[ \t]{0,20}[:=]|>| )|variable|(?:add_argument|option)\()[ \t]{0,9}(?:${QUOTE})?[\w/:.-]{0,60}$`,
  'i',
)

/** A record with a member for the name and another for the value, or for its default. */
const pair: Form = (text, name) => {
  const at = NAME_MEMBER.test(before(text, name, 90)) ? after(text, name, VALUE_MEMBER) : null
  if (at === null) return null
  const value = valueAt(text, at, 'line')
  // What follows is the rest of the record, and no code.
  return value?.writing === 'expression' && !isCode(text.slice(value.start, value.end))
    ? { ...value, writing: 'line' }
    : value
}

const ELEMENT = /"?>(?:<!\[CDATA\[|<\/key>\s{0,40}<string>)?([^<\]\r\n]{1,200})(?:\]\]>)?<\//dy
const PLIST_VALUE = /<\/key>\s{0,40}<string>([^<\r\n]{1,200})<\//dy

/** `<password>value</password>`. */
const element: Form = (text, name) => {
  const isOpening = /<(?:\w+:)?$|(?:name|key)="$/.test(before(text, name, 20))
  const match = matchAt(text, isOpening ? ELEMENT : PLIST_VALUE, name.end)
  const span = match && capturedSpan(match)
  return span && { ...span, writing: 'string' }
}

const NEXT_ARGUMENT = new RegExp(String.raw`${QUOTE},\s{0,20}(?:default(?:Value)? ?[=:] ?)?`, 'y')
const ONLY_ARGUMENT = /\((?=["'][^"'\r\n]{1,200}["']\))/y
const TAKES_A_VALUE =
  /(?:set|put|add|define|env|get|fetch|header|property|config|default|setting|string|option|store|write|append|attr|cookie|pop|field)\w{0,20}(?:\.Var)?\( ?\\?["'][\w.:/-]{0,40}$/i

/** `setProperty("password", "value")`, `getenv("PASSWORD", "default")` and `setPassword("value")`. */
const argument: Form = (text, name) => {
  const isSetter = /(?:^|\.)(?:set|with)[A-Z_]|\.(?:password|apiKey|secret)$/i.test(name.text)
  const takesValue = TAKES_A_VALUE.test(before(text, name, 70))
  const at =
    takesValue || isSetter ? after(text, name, takesValue ? NEXT_ARGUMENT : ONLY_ARGUMENT) : null
  return at === null ? null : quotedAt(text, at)
}

const SHELL_DEFAULT = /(?::?[-=]|:(?![?+]))([^}\r\n]{1,200})\}/dy
const CODE_DEFAULT =
  /(?:["'][\])]{1,2})?\s{0,20}(?:\|\||\?\?|\?:|\bor\b|(?<=["']\) )\{|\.(?:unwrap_or|orElse|getOrElse)\()\s{0,20}|[ \t]{0,9}[:=][^\r\n,;]{1,80}?(?:\bdefault ?[=(] ?|(?:\|\||\?\?| or) )/y

/** `${PASSWORD:-default}` and `env.PASSWORD ?? 'default'`. */
const fallback: Form = (text, name) => {
  const inShell = before(text, name, 2) === '${' && matchAt(text, SHELL_DEFAULT, name.end)
  const span = inShell && capturedSpan(inShell)
  if (span) return { ...span, writing: 'setting' }
  const at = after(text, name, CODE_DEFAULT)
  return at === null ? null : quotedAt(text, at)
}

function noiseAt(text: string, at: number): Value | null {
  const word = matchAt(text, /[\w+/=-]{20,}/y, at)?.[0] ?? ''
  const isNoise = isRandom(word) && !isCommitId(word) && !isUuid(word)
  return isNoise ? { start: at, end: at + word.length, writing: 'expression' } : null
}

const SPACE = /["']?[ \t]{1,60}(?![-|&;<>#=:\s])/y
const SETS_A_NAME =
  /(?:\bENV|\bsetenv|\bsetx|#define|\bset(?: -\w{1,4}| --\w{1,9}){0,3}) ["']?[\w/:@.-]{0,60}$/
const ENDS_ARGUMENT = /$|[\r\n`"';]| [-\\|&>]| \S*[./:]\S/y

/** A flag, a command that sets a name, or a line of a table or a configuration file. */
const spaced: Form = (text, name) => {
  const at = after(text, name, SPACE)
  if (at === null) return null
  const isSet = SETS_A_NAME.test(before(text, name, 90)) && /[A-Z_]|\w\.\w|[a-z]-/.test(name.text)
  if (!isSet && !isFlag(name)) {
    // As in Gradle, Lisp and many a configuration file.
    const isKeyword = /[a-z][A-Z_]/.test(name.text) || /:[\w/]*$/.test(before(text, name, 20))
    const quoted = isKeyword && text.charAt(name.end) === ' ' ? quotedAt(text, at) : null
    if (quoted && text.charAt(at) !== '`') return quoted
    // Noise after a telling word is a secret wherever it stands.
    if (!opensLine(text, name)) return noiseAt(text, at)
  }
  const value = valueAt(text, at, isFlag(name) || isSet ? 'expression' : 'line')
  if (!value) return null
  const written = text.slice(value.start, value.end)
  if (isFlag(name) || isSet) {
    // A help text goes on in words, and names its argument in capitals.
    const isArgument = matchAt(text, ENDS_ARGUMENT, value.end) && !/^[A-Z]+$/.test(written)
    const isProse = /^(?:flag|option|argument|parameter|switch|instead)s?$/.test(written)
    return isArgument && !isProse && at - name.end < 3 ? { ...value, writing: 'setting' } : value
  }
  // Prose opens lines with "password" too, and Go declares a field so.
  const isDirective = /^[a-z]+(?:[_.-][a-z]+)+$|^requirepass$|^masterauth$/.test(name.text)
  const isAligned = at - name.end > 1 && /^[a-z_]+$/.test(name.text)
  if (/\s/.test(written) || !matchAt(text, /["']?;?[ \t]*(?:$|\r?\n)/y, value.end)) return null
  const isOdd = /pass/i.test(name.text) && /\d/.test(written) && isUnwordly(written)
  return isDirective || isAligned || isOdd ? value : null
}

const NEXT_CELL =
  /(?:\*\*|`)?[ \t]{0,60}[|│][ \t]{0,9}`?([^\s|│`]{1,200})`?[ \t]{0,60}[|│][ \t]*(?:$|\r?\n)/dy

/** A row of two cells. */
const row: Form = (text, name) => {
  const match = matchAt(text, NEXT_CELL, name.end)
  const span = match && capturedSpan(match)
  const isFirstCell = /(?:^|\n)[ \t]*[|│][^|│\n]*$/.test(before(text, name, 60))
  return span && isFirstCell && !/^[A-Z][a-z]+$/.test(text.slice(span.start, span.end))
    ? { ...span, writing: 'line' }
    : null
}

const CONVERSION =
  /(?:new |&)?(?:\[\]byte|[\w:.]{0,30}(?:(?:String|Str|Secret|Buffer|Password|SecretKeySpec)(?:(?:::|\.)(?:from|new|of))?|[bB]ytes|Some|\.encode))\(/y
const FETCHES = /get|read|load|fetch|find|require|env|ask|prompt|define|hash|random/i

/** A literal on the next line, or inside a conversion such as `String::from("value")`. */
const wrapped: Form = (text, name) => {
  const at = after(text, name, SIGN)
  if (at === null) return null
  const conversion = matchAt(text, CONVERSION, at)?.[0]
  if (conversion) return FETCHES.test(conversion) ? null : quotedAt(text, at + conversion.length)
  const gap = matchAt(text, /\r?\n[ \t]{1,40}/y, at)?.[0]
  const value = gap ? quotedAt(text, at + gap.length) : null
  // Followed by a colon, it is the first name of a nested map.
  return value && text.charAt(value.end + 1) === ':' ? null : value
}

const LIST =
  /\[\s{0,40}["']((?:[^"'\s]{1,200}["'],\s{0,40}["']){0,50}[^"'\s]{1,200})["'],?\s{0,40}\]|\r?\n[ \t]{0,40}- ((?:[^\s:]{1,200}\r?\n[ \t]{0,40}- ){0,50}[^\s:]{1,200})(?=$|\r?\n)/dy

/** Several values under one name. They are hidden together if the first looks random. */
function listAfter(text: string, name: Name): Span | null {
  const at = after(text, name, SIGN)
  const match = at === null ? null : matchAt(text, LIST, at)
  const span = match && capturedSpan(match)
  const [first = ''] = span ? text.slice(span.start, span.end).split(/["'\s]/, 1) : []
  return isNamedSecret(name.text, 'hint', first, 'string') ? span : null
}

const TYPED_IN =
  /[^\r\n()]{0,30}(?:\)\)?\.(?:fill|type|send_?[kK]eys|setValue)\(|["'], (?<=\b(?:fill|type|fill_in|fillField)[( ][^\r\n()]{1,80})(?:with: )?)/y

/** What a browser test types into the field of that name. */
const typedIn: Form = (text, name) => {
  const at = after(text, name, TYPED_IN)
  return at === null ? null : quotedAt(text, at)
}

/** Up to the first string in the rest of the statement that could be a password. */
const UP_TO_LITERAL =
  /(?:[^\r\n;]|(?<=[{(])\r?\n){1,100}?(?<![\w"'])(?=(["'])[^\s"']{8,200}\1(?![\w:]| ?=))/y
/** Another member or argument, a comparison, or prose. */
const CHANGES_SUBJECT =
  /[,{][\s*]*["']?(?!value|default)\w+["']? ?[:=]|["'] (?!value|default)[\w-]+=|[=!]==?|\b(?:from|in|is|of|on|as|to|for|and|case|import|return)\b|\/\/| \| |&&/
const LOOKS_UP =
  /(?:get|read|load|fetch|find|require|env|ask|prompt|hash|random|config|name|\bt)\w*[([]$|\w\[$/i

/** For ways of writing that no form above knows: the next string, unless it reads as a name. */
const nextLiteral: Form = (text, name) => {
  const kind = classifyName(name.text)
  const isAction =
    /^(?:[\w.]*\.)?(?:[a-z]+[A-Z]\w*|[a-z]+_\w+)$/.test(name.text) && text.charAt(name.end) === '('
  const at = kind === 'password' || kind === 'secret' ? after(text, name, UP_TO_LITERAL) : null
  const value = at === null || isAction ? null : quotedAt(text, at)
  if (!value) return null
  const between = text.slice(name.end, value.start - 1)
  const written = text.slice(value.start, value.end)
  const isInList = /^["'], ?/.test(between)
  const isWord = /^[a-z]+$/.test(written) && !isInList && !/\w \w+ \w/.test(between)
  const isSecret = isWord || (isUnwordly(written) && /^[^/:[\]]*\d[^/:[\]]*$/.test(written))
  return isSecret && !CHANGES_SUBJECT.test(between) && !LOOKS_UP.test(between) ? value : null
}

const FORMS = [
  blockScalar,
  fallback,
  assignment,
  pair,
  element,
  argument,
  wrapped,
  typedIn,
  row,
  spaced,
  nextLiteral,
]

export function inFields(text: string): Span[] {
  const spans: Span[] = []
  for (const stem of STEM(text)) {
    if (stem.index < (spans.at(-1)?.end ?? 0)) continue
    const end = stem.index + stem[0].length
    const start = stem.index - (matchAt(text, NAME_START, stem.index)?.[1]?.length ?? 0)
    const name = { start, end, text: text.slice(start, end) }
    const kind = classifyName(name.text)
    if (kind === null) continue
    const list = listAfter(text, name)
    if (list) spans.push(list)
    for (const form of FORMS) {
      const value = form(text, name)
      if (
        !value ||
        !isNamedSecret(name.text, kind, text.slice(value.start, value.end), value.writing)
      )
        continue
      spans.push({ start: value.start, end: value.end })
      break
    }
  }
  return spans
}
