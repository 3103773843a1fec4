import { randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http'
import { BatonError } from '../../../shared/errors'
import type { Environment } from '../../core/system/places'

/** Any port, since an SSH forward may arrive through another one. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::(\d{1,5}))?$/i

export type Access =
  | { kind: 'granted' }
  | { kind: 'sign-in'; cookie: string }
  | { kind: 'refused'; status: 401 | 403; reason: string }

/** Random, unless `BATON_SERVE_TOKEN` gives one that stays the same across restarts. */
export function tokenFrom(env: Environment): string {
  const token = env['BATON_SERVE_TOKEN'] ?? randomBytes(24).toString('hex')
  if (/^[\w-]{32,}$/.test(token)) return token
  throw new BatonError('bad-input', 'BATON_SERVE_TOKEN needs 32 or more letters and digits.')
}

/** `offered` is the token in the address of the front page, if there is one. */
export function checkAccess(
  headers: IncomingHttpHeaders,
  offered: string | null,
  token: string,
): Access {
  const { host = '', origin, authorization, cookie = '' } = headers
  const loopback = LOOPBACK_HOST.exec(host)
  if (!loopback) {
    return { kind: 'refused', status: 403, reason: 'Baton answers only on localhost.' }
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    return { kind: 'refused', status: 403, reason: 'Baton answers only its own page.' }
  }

  // Browsers share cookies between the ports of a host, so two servers need two names.
  const signedIn = `baton-${loopback[1] ?? '80'}=${token}`
  if (isSame(offered, token)) {
    return { kind: 'sign-in', cookie: `${signedIn}; HttpOnly; SameSite=Strict; Path=/` }
  }
  const hasCookie = cookie.split(';').some((pair) => isSame(pair.trim(), signedIn))
  if (hasCookie || isSame(authorization, `Bearer ${token}`)) return { kind: 'granted' }
  const reason =
    'Open the whole address that `baton serve` printed. Its token is new at each start.'
  return { kind: 'refused', status: 401, reason }
}

function isSame(given: string | null | undefined, secret: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(secret)]
  return a.length === b.length && timingSafeEqual(a, b)
}
