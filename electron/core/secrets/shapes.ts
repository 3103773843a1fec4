// Secrets that their own form, or a protocol's, gives away.
import type { Span } from '../../../shared/models/basics'
import { captures, matchAt, matchesOf } from './captures'
import { cuedPattern } from './cues'
import { splitName } from './names'
import { isCommitId, isLiteral, isPlaceholder, isRandom, isUnwordly, isUuid } from './values'

/** Tokens that secretlint lacks, or knows only at one exact length: a pasted one is often cut. */
const VENDOR_PREFIXES =
  `sk- sk_live_ sk_test_ rk_live_ rk_test_ ghp_ gho_ ghu_ ghs_ ghr_ glpat- glrt-
  gldt- xoxa- xoxb- xoxe- xoxp- xoxs- xai- pplx- AIza GOCSPX- ya29. pypi- ATATT ABSK AGE-SECRET-KEY-
  dp.st. dp.pt. nvapi- tvly-`.split(/\s+/)
const VENDOR_TOKEN = String.raw`(?<![\w-])((?:${VENDOR_PREFIXES.join('|').replaceAll('.', '\\.')})[\w+-]{16,}=*)`

const TOKEN = cuedPattern(
  [...VENDOR_PREFIXES, 'eyJ', 'LS0t', 'hooks.', 'discord'],
  new RegExp(
    [
      VENDOR_TOKEN,
      // A JSON web token, and a private key in base64.
      String.raw`(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}(?:\.[\w-]*)?)`,
      String.raw`(LS0tLS1CRUdJTi[A-Za-z\d]{0,16}(?:UFJJVkFUR|BSSVZBVE|QUklWQVRF)[A-Za-z\d+/]+=*)`,
      // Webhook addresses are their own credentials.
      String.raw`hooks\.slack\.com/(?:services|workflows|triggers)/([\w/-]{20,})`,
      String.raw`discord(?:app)?\.com/api/webhooks/\d{5,25}/([\w-]{20,})`,
    ].join('|'),
    'dy',
  ),
)
const TELEGRAM_TOKEN = cuedPattern([':AA'], /(?<=(?<!\d)\d{8,10}):(AA[\w-]{32,})/dy)

/** A password may hold an `@` of its own, so this runs to the last one. */
const URL_PASSWORD = cuedPattern(
  ['://'],
  /:\/\/[^\s:/@'"`]{0,100}:(?!\d{1,5}[/?])([^\s'"`]{1,200}?)@(?![^\s'"`,?]{0,100}[^\s/'"`,?]@[a-z])/dy,
)
const URL_TOKEN = cuedPattern(['://'], /:\/\/([\w-]{16,200})(?::x-oauth-basic)?@/dy)
/** Go's MySQL connection strings have no scheme. */
const BARE_CONNECTION = cuedPattern(['@tcp', '@unix'], /(?<=:([^\s:@'"`]{3,100}))@(?:tcp|unix)\(/dy)

const AUTHORIZATION = cuedPattern(
  ['authorization', 'bearer'],
  /authorization\\?["']?\]?[ \t]{0,3}[:=,][ \t]{0,3}\\?["'`]?(?:(?:bearer|basic|token|bot|apikey|key) {1,3})?([\w.~+/=:|-]{6,})|\bbearer {1,3}([\w.~+/=|-]{8,})/diy,
)
const COOKIES = cuedPattern(
  ['cookie'],
  /\bcookie\\?["']?: ?\\?["']?([\w.-]{1,80}=[^\r\n'"`\\]{6,4000})/diy,
)

/** Most vendors now write a short prefix, an underscore and noise. So do the ids of some APIs. */
const NOISE_AFTER_PREFIX = /_[A-Za-z\d]{24}[\w-]*/g
const PREFIX = /(?<=(?<![\w./-])([a-z][a-z\d]{1,9}(?:_[A-Za-z\d]{1,22}){0,2}))/y
const ID_PREFIX =
  /^(?:(?:srv|mcp)?toolu|msg|req|call|resp|rs|fc|ctc|ws|run|thread|asst|file|batch|event|evt|session|conv|user|org|team|task|job|item|prj|dpl|cus|sub|price|prod|pi|ch|in|acct|pk|id|test|tmp|cse|env|agent|trace|span)(?:_|$)/

/** A line of an environment, whatever its name. */
const VARIABLE =
  /=(?<=(?:^|[\n\t→]|export )[A-Z][A-Z\d_]{1,60}=)(?<!(?:ID|SHA\d*|HASH|COMMIT|REV|REF|SUM|DIGEST|VERSION|ADDRESS|PUBLIC_KEY|PUBLISHABLE_KEY)=)["']?([\w+/-]{20,}=*)["']?(?=$|[\r\n])/dg

/** A parameter of an address, whatever its name: services take keys as `appid`, `code` or `ak`. */
const PARAMETER =
  /=(?<=[?&]([\w.-]{1,40})=)([A-Za-z\d](?:[\w+-]|%2[BF]|%3D){19,2000}=*)(?=$|[\s&#"'`<>)\]\\]|[.,;](?:$|\s))/dg
/** These name a thing, a page of results or a click. An app's id or a session's may be all it takes. */
const PUBLIC_PARAMETER =
  /(?<!^app ?|sess(?:ion)? ?|^s)ids?$|(?:^| )(?:v|q|h|ver|version|rev|ref|sha\d*|commit|hash|digest|checksum|etag|name|file|path|branch|tag|slug|query|search|list|page|cursor|after|before|state|nonce|challenge|address)$|^utm |^(?:page|next|continuation|sync) token$|(?:public|publishable|cache|site) ?key$/

const isReal = (value: string): boolean => !isPlaceholder(value)
const isToken = (value: string): boolean => isReal(value) && (isUnwordly(value) || isRandom(value))
const isNoise = (value: string): boolean =>
  isRandom(value) && isLiteral(value) && !isCommitId(value) && !isUuid(value)

export function byShape(text: string): Span[] {
  return captures(TOKEN(text), isToken).concat(
    captures(TELEGRAM_TOKEN(text), isReal),
    captures(URL_PASSWORD(text), isReal),
    captures(URL_TOKEN(text), isRandom),
    captures(BARE_CONNECTION(text), isReal),
    captures(
      AUTHORIZATION(text),
      (value) => isToken(value) || (isReal(value) && /[-_]\d{2}/.test(value)),
    ),
    captures(COOKIES(text), (value) => isReal(value.slice(value.indexOf('=') + 1))),
    LONG_RUN_AFTER_SIGN.test(text) ? asNoise(text) : [],
  )
}

/** What all forms of `asNoise` have, so that most texts are passed once and not three times. */
const LONG_RUN_AFTER_SIGN = /[=_]["']?[\w+/%-]{20}/

const asNoise = (text: string): Span[] =>
  captures(matchesOf(text, VARIABLE), isNoise).concat(inParameters(text), prefixedNoise(text))

function inParameters(text: string): Span[] {
  const unexplained = matchesOf(text, PARAMETER).filter(
    ([, name = '']) => !PUBLIC_PARAMETER.test(splitName(name)),
  )
  return captures(unexplained, (value) => isNoise(value) && !ID_PREFIX.test(value))
}

function prefixedNoise(text: string): Span[] {
  return matchesOf(text, NOISE_AFTER_PREFIX).flatMap(({ 0: noise, index }) => {
    const prefix = matchAt(text, PREFIX, index)?.[1]
    const end = index + noise.length
    const isFileName = /^(?:\.\w|\/)/.test(text.slice(end, end + 2))
    if (!prefix || ID_PREFIX.test(prefix) || isFileName || !isRandom(noise)) return []
    // A hash after a plain word names a thing, as in `cache_9f86d0…`.
    const isHash = /^_[\da-f]+$/.test(noise) && /^[a-z]{4,}(?:_[a-z]{3,})*$/.test(prefix)
    return isHash && !/^(?:whsec|sntryu|secret)/.test(prefix)
      ? []
      : { start: index - prefix.length, end }
  })
}
