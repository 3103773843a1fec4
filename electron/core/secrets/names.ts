import QuickLRU from 'quick-lru'

/**
 * What a name says of its value. Under a `password` or a `secret` any literal is one. A `token` may
 * be a lexer's or a designer's, so a plain word stays. Under a `hint` the value must look random.
 */
export type NameKind = 'password' | 'secret' | 'token' | 'hint'

/** Part of every name that `classifyName` knows. */
export const NAME_STEMS =
  'pass pw secret token key cred auth salt sig psk pin _pat pepper mnemonic phrase'.split(' ')

/** Says which copy of the secret is meant, as in `API_KEY_PROD`. */
const VARIANT =
  /(?: (?:\d+|v\d|prod|production|dev|staging|test|live|local|old|new|value|data|base|base64|b64|hex|plain|raw|str|string|confirmation))+$/
const ABOUT_A_SECRET =
  /(?:^| )(?:public|pub|publishable|cache|primary|foreign|sort|partition|idempotency|dedupe?|storage|object|s3|row|query|site) ?key$| (?:id|ids|hash|sha|digest|name|file|path|dir|url|uri|type|arn|ref|address|prefix|endpoint|version|algorithm|alg|fingerprint)$/
/** A switch, an action, a message, or the name of a secret that is kept elsewhere. */
const NOT_A_HOLDER =
  /^(?:is|has|use|show|hide|forgot|reset|change|enter|invalid|wrong|missing|existing|requires?|needs?|allow|no|get|validate|check|on|handle|toggle) |(?:pull|tls) secrets?$|(?:page|next|continuation|cursor|sync|cancellation|design) token$/

const KINDS: [NameKind, RegExp][] = [
  [
    'password',
    /(?:password|passwd|passwort|(?:pass|seed|recovery) ?phrase|passcode|(?:^| )(?:pwd|psk)|. pw)$/,
  ],
  [
    'password',
    /(?:db|database|smtp|mail|admin|root|user|sql|pg|redis|ftp|ssh|auth|store|key|default|proxy|login|wifi|vpn|ldap|master|become|sudo|bind|vault|mqtt|amqp|imap|http|api|account) ?pass$|^(?:requirepass|masterauth)$/,
  ],
  ['secret', /(?:secret|. pat|pepper|mnemonic)$/],
  [
    'secret',
    /(?:api|access|secret|private|auth|encryption|signing|master|licen[sc]e|account|app|application|client|subscription|shared|hmac|jwt|admin|service|role|session|webhook|deploy) ?key$/,
  ],
  [
    'secret',
    /(?:access|refresh|auth|api|bearer|session|bot|secret|private|personal|admin|app|client|deploy|service|security|webhook|github|gitlab|npm|slack|vault) ?token$/,
  ],
  ['token', /(?:token|credentials?|(?:^| )(?:creds|pass|pw|pin|salt|auth))$/],
  [
    'hint',
    /(?:^| )(?:sig|amz signature|goog signature|key)$|(?:^| )(?:password|secret|token|api ?key)s?(?: |$)/,
  ],
]

const classified = new QuickLRU<string, NameKind | null>({ maxSize: 2000 })

/** Null for a name that tells of no secret. */
export function classifyName(name: string): NameKind | null {
  let kind = classified.get(name)
  if (kind === undefined) classified.set(name, (kind = classifyWords(splitName(name), name)))
  return kind
}

function classifyWords(allWords: string, name: string): NameKind | null {
  const words = allWords.replace(VARIANT, '')
  // `PASS` is a test runner's verdict.
  if (ABOUT_A_SECRET.test(words) || name === 'PASS') return null
  const kind = KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? null
  if (kind !== null && NOT_A_HOLDER.test(words)) return 'hint'
  // No lexer keeps its tokens in the environment.
  const isVariable = /^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(name)
  if (kind === 'token' && isVariable && / (?:token|pass|salt|credentials?)$/.test(words)) {
    return words.endsWith('pass') ? 'password' : 'secret'
  }
  return kind
}

/** `dbPassword`, `DB_PASSWORD` and `db.password` all give "db password". */
export const splitName = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3 $2$4')
    .replace(/[-_./:\s]+/g, ' ')
    .trim()
    .toLowerCase()
