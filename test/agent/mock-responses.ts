/** The Responses API on loopback. It answers the main conversation from a script, in order. */
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

/** `script` is JavaScript for the `exec` tool. */
export type Reply = { text: string } | { script: string }

export async function startMockResponses(replies: Reply[]) {
  /** The bodies of the main conversation's requests. */
  const requests: string[] = []
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '')
    if (body === '' || request.url !== '/v1/responses')
      return void response.writeHead(404).end('{}')
    const isTitle = JSON.parse(body).text?.format?.schema !== undefined
    const reply = isTitle ? { text: '{"title":"A title"}' } : replies[requests.push(body) - 1]
    stream(response, reply ?? { text: 'Done.' }, requests.length)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    requests,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}

function stream(response: ServerResponse, reply: Reply, number: number) {
  const send = (type: string, fields: object) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
  const id = `resp_${number}`
  const item =
    'script' in reply
      ? { type: 'custom_tool_call', call_id: `call_${number}`, name: 'exec', input: reply.script }
      : {
          ...{ type: 'message', id: `msg_${number}`, role: 'assistant', phase: 'final_answer' },
          content: [{ type: 'output_text', text: reply.text }],
        }
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 }
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send('response.created', { response: { id } })
  send('response.output_item.done', { item })
  send('response.completed', { response: { id, usage } })
  response.end()
}
