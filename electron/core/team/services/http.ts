import { setTimeout as sleep } from 'node:timers/promises'
import { BatonError } from '../../../../shared/errors'
import { errorCode } from '../../system/files'
import { asObject, type JsonObject, parseObject } from '../../system/json'

export interface Post {
  url: string
  body: JsonObject | FormData
  key?: string
  limitMs: number
  signal: AbortSignal
}

export class ServiceError extends BatonError {
  /** Null if no answer came. */
  readonly status: number | null

  constructor(message: string, status: number | null) {
    super('unavailable', message)
    this.status = status
  }
}

interface Answer {
  status: number
  json: JsonObject | null
  retryAfter: string | null
}

const MAX_ANSWER_BYTES = 4 * 1024 * 1024
const MAX_WAIT_SECONDS = 5
const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/

/** The address without its last slash. Null unless it is https, or http on this machine. */
export function serverUrl(written: string): string | null {
  if (!URL.canParse(written)) return null
  const url = new URL(written)
  const isSafe =
    url.protocol === 'https:' || (url.protocol === 'http:' && LOOPBACK.test(url.hostname))
  const isPlain = [url.username, url.password, url.search, url.hash].every((part) => part === '')
  return isSafe && isPlain ? url.origin + url.pathname.replace(/\/$/, '') : null
}

/** Rejects with a `ServiceError`, which names the host alone: a bot's token is part of its path. */
export async function post(request: Post): Promise<JsonObject> {
  let answer = await send(request)
  const waitSeconds = secondsToWait(answer)
  if (waitSeconds !== null && waitSeconds <= MAX_WAIT_SECONDS) {
    await sleep(waitSeconds * 1000, null, { signal: request.signal })
    answer = await send(request)
  }
  const { status, json } = answer
  if (status < 300 && json && !('detail' in json) && json['ok'] !== false) return json
  throw new ServiceError(`${new URL(request.url).host} ${describeRefusal(answer)}`, status)
}

/** Telegram says it in the body, and other servers in a header. */
function secondsToWait({ status, json, retryAfter }: Answer): number | null {
  const inBody = asObject(json?.['parameters'])['retry_after']
  const seconds = Number(inBody ?? retryAfter ?? NaN)
  return status === 429 && seconds >= 0 ? seconds : null
}

function describeRefusal(answer: Answer): string {
  const { status, json } = answer
  if (status === 429) {
    const seconds = secondsToWait(answer)
    return `is limiting requests. Try again ${seconds === null ? 'later' : `in ${seconds} s`}`
  }
  if (status >= 300 && status < 400) return 'redirects elsewhere, and Baton does not follow'
  const said = json?.['detail'] ?? json?.['description']
  if (said === undefined) return `answered ${status}${json ? '' : ' without JSON'}`
  return `answered ${status}: ${typeof said === 'string' ? said : JSON.stringify(said)}`
}

async function send({ url, body, key, limitMs, signal }: Post): Promise<Answer> {
  const isForm = body instanceof FormData
  const limit = AbortSignal.timeout(limitMs)
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(!isForm && { 'content-type': 'application/json' }),
      },
      body: isForm ? body : JSON.stringify(body),
      // The user agreed to one destination.
      redirect: 'manual',
      signal: AbortSignal.any([signal, limit]),
    })
    const retryAfter = response.headers.get('retry-after')
    return { status: response.status, json: await jsonOf(response), retryAfter }
  } catch (error) {
    const { host } = new URL(url)
    if (limit.aborted) {
      const message = `${host} gave no answer within ${limitMs / 1000} s, though it may have got the request`
      throw new ServiceError(message, null)
    }
    const code = error instanceof Error ? errorCode(error.cause) : null
    throw new ServiceError(`${host} cannot be reached${code ? ` (${code})` : ''}`, null)
  }
}

/** Null for anything but a JSON object of a sane size. */
async function jsonOf({ body }: Response): Promise<JsonObject | null> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length
    if (size > MAX_ANSWER_BYTES) return null
    chunks.push(chunk)
  }
  return parseObject(Buffer.concat(chunks).toString())
}
