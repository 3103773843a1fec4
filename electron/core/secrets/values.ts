// What a single value looks like. Only its start is judged, which bounds every pattern here.

const JUDGED_CHARS = 200

const matchesAny = (patterns: RegExp[], value: string): boolean => {
  const start = value.slice(0, JUDGED_CHARS)
  return patterns.some((pattern) => pattern.test(start))
}

const PLACEHOLDERS = [
  // A variable of a shell or a template.
  /^\\?\$(?:[{(]|[A-Z_][A-Z\d_]*(?![A-Za-z\d])|[a-zA-Z_]+\d?(?:$|[-.:[/"'])|\d$)|\$\{|\{\{|#\{/,
  /^(?:%[A-Za-z_]+%$|%[sdvq](?![A-Za-z\d])|%\(|:[a-z_]+$|\?$|!(?:Ref|Sub|GetAtt|vault|secret|env)|[*&][a-z_-]+$|@\w+@$|__\w+__$|env[:(]|os\.environ\/)/,
  // A field of a format string, and a type that may be empty.
  /^\w+=%[sdvq]$|^[a-z]+\|(?:null|undefined|None)$/,
  // What lies between two strings, when a closing quote was taken for an opening one.
  /^ (?:[a-z]*|\S* .*) $|^\+[A-Za-z_][A-Za-z_.]*\d{0,2}[(+]$/,
  // Brackets that close, or that open a structure: `{k9Lm2vQ8` is neither.
  /^[<[{(].*[>\]})]|^[<[{(]+(?:$|[\s"'$.\\]|[A-Za-z_-]*\d?(?:$|[\s,:=.]))|\[hidden/,
  /\*{3}|x{4}|X{4}|\.{3}|…|•|REDACTED|^x+$/,
  /^(?:your|insert|replace|enter|paste)[-_ ]|[-_]your[-_]|[-_ ]here$|^change[-_]?(?:me|this)$/i,
  /^(?:placeholder|example|redacted|hidden|masked|todo|tbd|n\/a|value|none|null|nil|undefined|true|false|yes|no|on|off|empty|unset|required|optional|string|inherit|include|omit|same-origin)$/i,
  /^(?:pass(?:word|wd)?|pwd?|secret|token|(?:api[-_]?)?key)$/i,
  // The name of a variable, in place of its value.
  /^[A-Z][A-Z\d]*(?:_[A-Z]+)+$/,
  /^[^A-Za-z\d\u00c0-\uffff]*$/,
]

const PATHS = [
  /^(?:~|\.{1,2})?\/[\w.@-]{1,30}(?:\/|$)|^\.{0,2}\\|^[A-Za-z]:[\\/]|^[a-z][a-z\d+]*:\/\/|^arn:/,
  /^[\w@.-]+(?:\/[a-z_.@[(][a-z\d_.@[\]()-]*)+\/?$/,
]
const FILE_OR_HOST = [/^[\w@./\\-]*\.[a-z][a-z\d]{0,5}(?:[:#]L?[\d:,L-]+)?$/]

const CODE = [
  /^[!&*@]?[A-Za-z_$][\w$]*(?:(?:\??\.#?|::|->)[A-Za-z_$][\w$]{0,40})*(?:!?[([<{]|\.\()/,
  /^[!&*@]?[A-Za-z_$]\w{0,24}(?:(?:\??\.#?|::|->)[A-Za-z_$][A-Za-z_$]*\d{0,3})+!?$/,
]

const TECHNICAL_TERM =
  /^(?:sha|md|aes|rsa|[hrep]s|base|utf|oauth|auth|argon|pbkdf|pkcs|ed|x|tls|ssl|http|ipv|u?int|float|bytes|[ui]|v|rfc|iso|cve|fido|chacha|poly|log|ec|s|r|gpt|node|python|win|es|secp|curve|p|l|h|q)v?\d{1,5}[a-z]{0,2}\d?$|^(?:i18n|l10n|a11y|k8s|e2e|2fa|b2[bc]|p2p|m2m|1password|sqlite3|web3|\d+(?:\.\d+)?(?:[a-z]{1,5}|%))$/i

/** Stands for a secret without being one: `$TOKEN`, `<your key>`, `****`. */
export const isPlaceholder = (value: string): boolean => matchesAny(PLACEHOLDERS, value)

/** A path or an address. Base64 has slashes too, and is told by its noise. */
export const isPath = (value: string): boolean =>
  matchesAny(PATHS, value) && !(/^[A-Za-z\d+/]{20,}=*$/.test(value) && isRandom(value))

/** An expression, such as `process.env.KEY` or `readToken(`. */
export const isCode = (value: string): boolean => matchesAny(CODE, value)

export const isFileOrHost = (value: string): boolean => matchesAny(FILE_OR_HOST, value)

export const isLiteral = (value: string): boolean =>
  !isPlaceholder(value) && !isPath(value) && !isFileOrHost(value)

export const isTechnicalTerm = (word: string): boolean => TECHNICAL_TERM.test(word)

export const isCommitId = (value: string): boolean => /^(?:[\da-f]{7,12}|[\da-f]{40})$/.test(value)

export const isUuid = (value: string): boolean => /^[\da-f]{8}-[\da-f]{4}-/i.test(value)

/** Not built of words, numbers and terms alone: `hunter2` is, and `30-day`, `UserV2Dto` are not. */
export function isUnwordly(value: string): boolean {
  return value
    .slice(0, JUDGED_CHARS)
    .split(/[-_.,:/'’+]|\*\*|(?<=[a-z]{3})(?=[A-Z])|(?<=\d)(?=[A-Z][a-z]{2})/)
    .some((part) => !/^(?:[A-Za-z\u00c0-\u024f]*|\d+)$/.test(part) && !isTechnicalTerm(part))
}

/** As people make them: `Madrid.2019`, `blue.horse42`. Not `PROJ-1234` or `hashlib.sha256`. */
export const isWordsAndNumber = (value: string): boolean =>
  /^(?![A-Z]+-\d+$)\p{L}{3,30}(?:[-_.+]\p{L}{1,30}){0,4}[-_.+]?\d{2,8}[!*]?$/u.test(value) &&
  // An initial and a year make no term, though `p256` is one.
  !value.split(/[-_.+]/).some((part) => isTechnicalTerm(part) && !/^.\d{4}$/.test(part)) &&
  !isTechnicalTerm(value.replace(/[-_.+]/g, ''))

/** Could be a password even where ordinary words stand too. */
export const isPasswordLike = (value: string): boolean =>
  isUnwordly(value) || isWordsAndNumber(value)

/** As a machine makes them: a long run that keeps changing between digits, upper and lower case. */
export function isRandom(value: string): boolean {
  const runs = value.slice(0, JUDGED_CHARS).match(/[A-Za-z\d+/]{10,}/g) ?? []
  return runs.some((run) => {
    const changes = run.match(/\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z](?![a-z]{2})/g)?.length ?? 0
    return changes >= 3 && changes * 8 >= run.length
  })
}
