// Whether what stands under a telling name is the secret, or only speaks of it.
import { type NameKind, splitName } from './names'
import {
  isCode,
  isCommitId,
  isFileOrHost,
  isPath,
  isPlaceholder,
  isRandom,
  isUnwordly,
  isUuid,
} from './values'

/**
 * How a value is written. A `setting` (a variable of the environment, a flag) is always data, and
 * a `string` is data or a label. On a `line` of its own, as in YAML, a bare word is data too, while
 * in an `expression` it is a variable.
 */
export type Writing = 'setting' | 'string' | 'line' | 'expression'

const MIN_CHARS = 3
const MIN_TOKEN_CHARS = 6
const MIN_RANDOM_CHARS = 16
const SECRET_WORD =
  /password|passwd|secret|token|credential|\b(?:pass(?:phrase)?|pwd?|(?:api)?keys?|creds)\b/
const STAND_IN = /(?:^|[-_])(?:test|fake|dummy|mock|example|sample|env)(?:$|[-_])/i
const VERSION = /^[~^>=<v]{0,2}\d+\.\d+\.[\dx]+(?:-[a-z][\w.]*)?$/
const TYPE_OR_KEYWORD =
  /^(?:str|text|bool|boolean|int|integer|number|any|unknown|never|void|object|bytes|buffer|varchar|char|await|async|new|self|this|function|lambda|read|write|enabled|disabled|default|auto|missing|set|valid|invalid|expired|failed|passed|unchanged|same)$/i
const TYPE_WITH_SIZE = /^[A-Z][a-z]+(?:8|16|32|64|128|256|25519)[A-Z][a-z]+[A-Za-z]*$/
const LABEL_WORDS =
  /\b(?:must|should|required|invalid|incorrect|enter|your|not|cannot|too|least|missing|failed)\b/i
const SMALL_WORDS = /\b(?:the|an?|is|are|to|of|for|in|or|and|from|with|if|via|as|by|see|use)\b/i

const namesASecret = (value: string): boolean => SECRET_WORD.test(splitName(value))

export function isNamedSecret(
  name: string,
  kind: NameKind,
  value: string,
  writing: Writing,
): boolean {
  if (value.length < MIN_CHARS || isPlaceholder(value) || isPath(value)) return false
  if (/\s/.test(value)) return kind !== 'hint' && isPassphrase(kind, value, writing)
  if (isReference(value, writing)) return false
  if (kind === 'hint') return isHintedSecret(name, value)
  if (writing !== 'string' && TYPE_WITH_SIZE.test(value)) return false
  if (isRandom(value) || isUuid(value)) return true
  if (VERSION.test(value)) return false
  if (/^[\d.,_]+$/.test(value)) {
    return /^\d{4,}$/.test(value) && (kind !== 'token' || splitName(name).endsWith('pin'))
  }
  if (kind !== 'password' && value.length < MIN_TOKEN_CHARS) return false
  if (writing === 'setting') return true
  if (isUnwordly(value)) return kind !== 'token' || !isCommitId(value)
  // As in `ACCESS_TOKEN = 'access_token'`, or `password: hashedPassword`.
  if ((namesASecret(value) || STAND_IN.test(value)) && !/\d\d/.test(value)) return false
  if (kind === 'token') return writing === 'string' && /^(?:pass|pw)$/.test(name)
  // A translation of the name, as in `password: 'Kennwort'`.
  if (writing === 'string') return !/^(?:Kennwort|Senha|Wachtwoord)$|[^ -~]/.test(value)
  if (writing === 'expression') return /^[A-Za-z]+(?:-[A-Za-z]+)*-?\d{2,}$/.test(value)
  return !TYPE_OR_KEYWORD.test(value) && !/^[A-Z][a-z]+[A-Z]|^[A-Z]+$|[^ -~]/.test(value)
}

/** Plainly code, or the name of a file. In a setting, `blue.Horse42` and `Kq7(vB2` are neither. */
function isReference(value: string, writing: Writing): boolean {
  if (isFileOrHost(value) && !isUnwordly(value))
    return writing !== 'setting' || /\.\w{3,4}$/.test(value)
  if (writing === 'string' || !isCode(value)) return false
  if (writing === 'expression') return true
  const opening = value.replace(/[([<{].*/, '')
  return !isUnwordly(opening) || namesASecret(opening)
}

/** A commit or a UUID names things far more often than it protects them, except in `SOME_KEY`. */
function isHintedSecret(name: string, value: string): boolean {
  if (value.length < MIN_RANDOM_CHARS) return false
  if (isCommitId(value) || isUuid(value)) return /^[A-Z\d_]+_KEY$/.test(name)
  return isRandom(value)
}

/** Told from a form's label, a message or a description. */
function isPassphrase(kind: NameKind, value: string, writing: Writing): boolean {
  if (writing === 'setting') return true
  if (kind === 'token' || LABEL_WORDS.test(value) || /[?.:]$|[^ -~]/.test(value)) return false
  const isDescription = SMALL_WORDS.test(value) || namesASecret(value)
  if (writing === 'string')
    return !(/^[A-Z]/.test(value) && (isDescription || /^Mot de/.test(value)))
  return !isDescription && /^[a-z\d]+(?: [a-z\d]+){2,}$/.test(value)
}
