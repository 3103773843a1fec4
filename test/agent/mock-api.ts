/** The Messages API on loopback. It answers the main conversation from a script, in order. */
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** `silence` leaves the request open. */
export type Reply = { text: string } | { tool: string; input: object } | 'silence'

export async function startMockApi(script: Reply[]) {
  /** The bodies of the main conversation's requests. */
  const requests: string[] = []
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '')
    if (body === '' || request.url?.split('?')[0] !== '/v1/messages') {
      return void response.writeHead(404).end('{}')
    }
    const { model, tools = [] } = JSON.parse(body)
    // A request without tools is a side call, such as for a title.
    const reply = tools.length === 0 ? { text: 'A title' } : script[requests.push(body) - 1]
    if (reply !== 'silence') stream(response, model, reply ?? { text: 'Done.' }, requests.length)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  return { requests, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

function stream(
  response: ServerResponse,
  model: string,
  reply: Exclude<Reply, 'silence'>,
  number: number,
) {
  const send = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
  const usage = { input_tokens: 100, output_tokens: 10 }
  const message = { id: `msg_${number}`, type: 'message', role: 'assistant', content: [] }
  const [content_block, delta] =
    'tool' in reply
      ? [
          { type: 'tool_use', id: `toolu_${number}`, name: reply.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: reply.text },
        ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send('message_start', { message: { ...message, model, usage } })
  send('content_block_start', { index: 0, content_block })
  send('content_block_delta', { index: 0, delta })
  send('content_block_stop', { index: 0 })
  send('message_delta', {
    delta: { stop_reason: 'tool' in reply ? 'tool_use' : 'end_turn' },
    usage,
  })
  send('message_stop')
  response.end()
}
