import type { Span } from '../../../shared/models/basics'
import { captures } from './captures'
import { isPlaceholder, isRandom, isUnwordly } from './values'

/** Prefixes that secretlint lacks, or knows only at one exact length: pasted tokens are often cut. */
const PREFIXED_TOKEN =
  /(?<![\w-])((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[a-z]-|xai-|pplx-|AIza|GOCSPX-|ya29\.|whsec_|pypi-|npm_|hf_|r8_|sbp_|sb_secret_|do[opr]_v1_|sntry[su]_|pscale_\w{2,5}_|ATATT|AGE-SECRET-KEY-|dp\.(?:st|pt)\.|nvapi-|tvly-|phx_)[\w-]{16,})/dg

const WHOLE_SHAPES = new RegExp(
  [
    // A JSON web token, and a Telegram bot's.
    String.raw`(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}(?:\.[\w-]*)?)`,
    String.raw`(?<!\d)(\d{8,10}:AA[\w-]{32,})`,
    // Webhook addresses are their own credentials.
    String.raw`hooks\.slack\.com/(?:services|workflows|triggers)/([\w/-]{20,})`,
    String.raw`discord(?:app)?\.com/api/webhooks/\d{5,25}/([\w-]{20,})`,
  ].join('|'),
  'dg',
)

/** A password may hold an `@` of its own, so this runs to the last one. */
const URL_PASSWORD =
  /:\/\/[^\s:/@'"`]{0,100}:(?!\d{1,5}[/?])([^\s'"`]{1,200}?)@(?![^\s'"`,?]{0,100}[^\s/'"`,?]@[a-z])/dg
const URL_TOKEN = /:\/\/([\w-]{16,200})(?::x-oauth-basic)?@/dg
/** Go's MySQL connection strings have no scheme. */
const BARE_CONNECTION = /:([^\s:@'"`]{3,100})@(?:tcp|unix)\(/dg

const AUTHORIZATION =
  /authorization\\?["']?\]?[ \t]{0,3}[:=,][ \t]{0,3}\\?["'`]?(?:(?:bearer|basic|token|bot|apikey|key) {1,3})?([\w.~+/=:|-]{6,})/dgi
const BEARER = /\bbearer {1,3}([\w.~+/=|-]{8,})/dgi
const COOKIES = /\b(?:set-)?cookie\\?["']?: ?\\?["']?([\w.-]{1,80}=[^\r\n'"`\\]{6,4000})/dgi

/** Secrets that their own form, or a protocol's, gives away. */
export function byShape(text: string): Span[] {
  const isReal = (value: string): boolean => !isPlaceholder(value)
  const isToken = (value: string): boolean =>
    isReal(value) && (isUnwordly(value) || isRandom(value))
  const hasLogin = text.includes('@')
  return [
    captures(text, PREFIXED_TOKEN, isToken),
    captures(text, WHOLE_SHAPES, () => true),
    hasLogin ? captures(text, URL_PASSWORD, isReal) : [],
    hasLogin ? captures(text, URL_TOKEN, isRandom) : [],
    hasLogin ? captures(text, BARE_CONNECTION, isReal) : [],
    inHeaders(text),
  ].flat()
}

function inHeaders(text: string): Span[] {
  if (!/authorization|bearer|cookie/i.test(text)) return []
  const isCredential = (value: string): boolean =>
    !isPlaceholder(value) && (isUnwordly(value) || isRandom(value) || /[-_]\d{2}/.test(value))
  return captures(text, AUTHORIZATION, isCredential).concat(
    captures(text, BEARER, isCredential),
    captures(text, COOKIES, (value) => !isPlaceholder(value.slice(value.indexOf('=') + 1))),
  )
}
