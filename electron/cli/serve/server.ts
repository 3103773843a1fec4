import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { BatonError, failedOutcome, messageOf, type Outcome } from '../../../shared/errors'
import type { BatonEvent } from '../../../shared/events'
import type { Log } from '../../core/system/log'
import { readPageFile, SECURITY_HEADERS } from '../../host/page-files'
import { checkAccess } from './access'

/** Room for the largest handoff, as base64. */
const MAX_BODY_MB = 4
/** A page that reads no events is dropped. It connects again by itself. */
const MAX_UNREAD_BYTES = 1024 * 1024

export interface ServerOptions {
  /** Zero picks a free one. */
  port: number
  token: string
  pageDir: string
  log: Log
  answer: (name: unknown, input: unknown) => Promise<Outcome<unknown>>
}

export interface Server {
  /** The address to open, token included. */
  url: string
  broadcast: (event: BatonEvent) => void
  close: () => Promise<void>
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { port, token, pageDir, log, answer } = options
  const streams = new Set<ServerResponse>()

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [urlPath = '', query] = (request.url ?? '').split('?')
    const action = `${request.method ?? ''} ${urlPath}`
    const offered = action === 'GET /' ? new URLSearchParams(query).get('token') : null
    const access = checkAccess(request.headers, offered, token)

    if (access.kind === 'refused') {
      sendText(response, access.status, access.reason)
    } else if (access.kind === 'sign-in') {
      response.writeHead(303, { 'set-cookie': access.cookie, location: '/' }).end()
    } else if (action === 'POST /api/call') {
      const call = await readCall(request)
      if ('problem' in call)
        sendOutcome(response, call.status, failedOutcome('bad-input', call.problem))
      else sendOutcome(response, 200, await answer(call.name, call.input))
    } else if (action === 'GET /api/events') {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('retry: 1000\n\n')
      streams.add(response)
      response.once('close', () => streams.delete(response))
    } else {
      const file = request.method === 'GET' ? await readPageFile(pageDir, urlPath) : null
      if (file) response.writeHead(200, { 'content-type': file.contentType }).end(file.content)
      else sendText(response, 404, 'There is nothing at this address.')
    }
  }

  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(SECURITY_HEADERS)))
    response.setHeader('cache-control', 'no-store')
    route(request, response).catch((error: unknown) => {
      log.error('A request failed', error)
      if (response.headersSent) response.destroy()
      else sendText(response, 500, messageOf(error))
    })
  })
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause: unknown) => {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
    const reason = isTaken ? 'it is in use. Choose another with --port.' : messageOf(cause)
    throw new BatonError('unavailable', `Cannot listen on port ${port}: ${reason}`, { cause })
  })

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    broadcast(event) {
      for (const stream of streams) {
        if (stream.writableLength > MAX_UNREAD_BYTES) stream.destroy()
        else stream.write(`data: ${JSON.stringify(event)}\n\n`)
      }
    },
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}

type CallBody = { name: unknown; input: unknown } | { status: number; problem: string }

async function readCall(request: IncomingMessage): Promise<CallBody> {
  const maxBytes = MAX_BODY_MB * 1024 * 1024
  const chunks: Buffer[] = []
  let bytes = 0
  // Reads on past the limit, keeping nothing: a browser shows no answer to a request cut short.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes <= maxBytes) chunks.push(chunk)
  }
  if (bytes > maxBytes) return { status: 413, problem: `The request is over ${MAX_BODY_MB} MB.` }
  try {
    const body = JSON.parse(Buffer.concat(chunks).toString()) as Record<string, unknown>
    return { name: body['name'], input: body['input'] ?? {} }
  } catch {
    return { status: 400, problem: 'The request must be a JSON object with a name and an input.' }
  }
}

function sendOutcome(response: ServerResponse, status: number, outcome: Outcome<unknown>): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(outcome))
}

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`)
}
