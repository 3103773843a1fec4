/** Loopback stand-ins for Egregore's gateway and relay, and for Telegram's Bot API. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'
import { memoryGraph } from './graph'

export const API_KEY = 'ek_harbour_plain'
export const BOT_TOKEN = '1234:harbour-bot'
export const CHAT_ID = '-100777'
const TELEGRAM_MAX_LENGTH = 4096

export interface Request {
  path: string
  authorization: string | undefined
  /** JSON, or the fields of a form with its file as text. */
  body: Record<string, never>
}

export interface Reply {
  status?: number
  headers?: Record<string, string>
  /** A string is sent as it is. */
  body?: object | string
}

type Handler = (request: Request) => Reply | Promise<Reply>

export const NEVER: Handler = () => new Promise(() => {})

async function serve(handle: Handler) {
  const requests: Request[] = []
  const overrides = new Map<string, Handler[]>()
  const server = createServer(async (incoming, response) => {
    const type = incoming.headers['content-type'] ?? ''
    const sent = new Response(Buffer.concat(await incoming.toArray()), {
      headers: { 'content-type': type },
    })
    const body = type.startsWith('multipart/')
      ? await fieldsOf(await sent.formData())
      : await sent.json()
    const request = { path: incoming.url!, authorization: incoming.headers.authorization, body }
    requests.push(request)
    const reply = await (overrides.get(request.path)?.shift() ?? handle)(request)
    response.writeHead(reply.status ?? 200, reply.headers)
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body ?? {}))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    bodies: (path: string) => requests.filter((one) => one.path === path).map(({ body }) => body),
    /** The next requests to a path get these replies, in turn. */
    next(path: string, ...replies: (Reply | Handler)[]) {
      overrides.set(
        path,
        replies.map((reply) => (typeof reply === 'function' ? reply : () => reply)),
      )
    },
  }
}

async function fieldsOf(form: FormData) {
  const fields = [...form].map(async ([name, value]) => [
    name,
    typeof value === 'string' ? value : await value.text(),
  ])
  return Object.fromEntries(await Promise.all(fields))
}

const refusal = (status: number, detail: string): Reply => ({ status, body: { detail } })

const deliverNotice = ({ body }: Request): Reply =>
  String(body.message).length > TELEGRAM_MAX_LENGTH
    ? refusal(400, 'Bad Request: message is too long')
    : { body: { status: 'sent' } }

/** With `plans`, a newer release: it sends only a notice that it has planned. */
export async function startGateway({ plans = false } = {}) {
  const graph = memoryGraph()
  const planned = new Map<string, string>()
  const server = await serve((request) => {
    const { path, body, authorization } = request
    if (authorization !== `Bearer ${API_KEY}`) return refusal(401, 'Invalid API key')
    if (path === '/api/graph/query') return { body: graph.run(body as never) }
    if (path === '/api/graph/batch') return { body: { results: [...body.queries!].map(graph.run) } }
    if (path === '/api/artifacts/publish') {
      if (!/^[\w-]{0,50}$/.test(body.artifact_id!)) return refusal(422, 'Bad artifact_id')
      return { body: { url: `https://pages.example/${body.artifact_id}` } }
    }
    if (path === '/api/notify/plan' && plans) {
      const token = `plan-${planned.size}`
      planned.set(token, body.message!)
      const expiry = { expires_at: '2026-04-24T12:10:00Z' }
      return {
        body: {
          status: 'planned',
          plan_token: token,
          channels: ['telegram'],
          deliveries: [],
          ...expiry,
        },
      }
    }
    if (path !== '/api/notify/send' && path !== '/api/notify/group')
      return refusal(404, 'Not Found')
    if (plans && planned.get(body.plan_token!) !== body.message) return refusal(409, 'Not planned')
    return deliverNotice(request)
  })
  return { ...server, graph }
}

export const startRelay = () =>
  serve((request) => {
    if (request.path === '/api/notify/relay') return deliverNotice(request)
    if (request.path === '/api/artifacts/share')
      return { body: { url: 'https://relay.example/p/1' } }
    return refusal(404, 'Not Found')
  })

export const telegramError = (status: number, description: string, parameters?: object): Reply => ({
  status,
  body: { ok: false, error_code: status, description, parameters },
})

export const SEND_MESSAGE = `/bot${BOT_TOKEN}/sendMessage`

export const startTelegram = () =>
  serve(({ path, body }) => {
    const text: string = body.text ?? ''
    if (path !== SEND_MESSAGE) return telegramError(401, 'Unauthorized')
    if (String(body.chat_id) !== CHAT_ID) return telegramError(400, 'Bad Request: chat not found')
    if (text === '') return telegramError(400, 'Bad Request: message text is empty')
    if (text.length > TELEGRAM_MAX_LENGTH)
      return telegramError(400, 'Bad Request: message is too long')
    const chat = { id: Number(CHAT_ID), type: 'supergroup' }
    return { body: { ok: true, result: { message_id: 1, date: 1777032000, chat, text } } }
  })
