import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { runBaton, startServe } from '../support/baton'
import { tempFolder } from '../support/folders'
import { needsPosix } from '../support/systems'

async function serve(args: string[] = []) {
  const server = await startServe(tempFolder(), args)
  onTestFinished(async () => void (await server.stop()))
  const signedIn = { authorization: `Bearer ${server.token}` }

  /** Not `fetch`, which would tidy the path and refuse to set Host. */
  async function send(path: string, headers: Record<string, string> = signedIn, body?: string) {
    const method = body === undefined ? 'GET' : 'POST'
    const sent = request(server.origin, { path, method, headers }).end(body)
    const [response] = (await once(sent, 'response')) as [IncomingMessage]
    return { status: response.statusCode, headers: response.headers, body: await text(response) }
  }

  async function call(name: string, input: unknown = {}) {
    return JSON.parse((await send('/api/call', signedIn, JSON.stringify({ name, input }))).body)
  }

  return { ...server, signedIn, send, call }
}

test('listens on loopback, with a new token at each start', async () => {
  const [first, second] = await Promise.all([serve(), serve()])

  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/)
  expect(first.token).not.toBe(second.token)
  expect((await first.send('/', second.signedIn)).status).toBe(401)
})

test('takes a token from the environment, but not a short one', async () => {
  const token = 'a1'.repeat(16)
  const server = await startServe(tempFolder(), [], { env: { BATON_SERVE_TOKEN: token } })
  await server.stop()
  const short = await runBaton(tempFolder(), ['serve'], { env: { BATON_SERVE_TOKEN: 'a1' } })

  expect(server.token).toBe(token)
  expect(short).toMatchObject({ code: 1, stderr: expect.stringContaining('32 or more') })
})

test('refuses every request without the token', async () => {
  const { send, token } = await serve()

  for (const path of ['/', '/?token=wrong', '/api/events', `/api/events?token=${token}`]) {
    expect((await send(path, {})).status, path).toBe(401)
  }
  expect((await send('/api/call', {}, '{"name":"host.info"}')).status).toBe(401)
})

test('trades the token in the address for a cookie that scripts cannot read', async () => {
  const { send, token } = await serve()

  const { status, headers } = await send(`/?token=${token}`, {})
  const [cookie, ...attributes] = headers['set-cookie']![0].split('; ')
  const page = await send('/', { cookie })

  expect([status, headers.location]).toEqual([303, '/'])
  expect(attributes).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Strict']))
  expect(page.body).toContain('<title>Baton</title>')
  expect(page.headers['content-security-policy']).toContain("default-src 'self'")
})

test('refuses another Host or Origin even with the token, but not a forwarded port', async () => {
  const { send, signedIn } = await serve()
  const statusWith = async (headers: object) =>
    (await send('/', { ...signedIn, ...headers })).status

  expect(await statusWith({ host: 'other.example' })).toBe(403)
  expect(await statusWith({ host: 'localhost.other.example' })).toBe(403)
  expect(await statusWith({ origin: 'http://other.example' })).toBe(403)
  expect(await statusWith({ origin: 'http://127.0.0.1:1' })).toBe(403)
  expect(await statusWith({ host: 'localhost:9', origin: 'http://localhost:9' })).toBe(200)
})

test('serves no file but those of the page', async () => {
  const { send } = await serve()

  for (const path of ['/assets/../../../package.json', '/assets/%2e%2e/', '/assets/none.js']) {
    expect((await send(path)).status, path).toBe(404)
  }
})

test('answers a bad call with its cause, and keeps serving', async () => {
  const { send, call, signedIn } = await serve()

  expect((await send('/api/call', signedIn, '{')).status).toBe(400)
  expect((await send('/api/call', signedIn, 'null')).status).toBe(400)
  expect((await send('/api/call', signedIn, ' '.repeat(5_000_000))).status).toBe(413)
  expect((await call('toString')).error.message).toBe('There is no call named "toString".')
  expect((await call('host.setDemo', { isDemo: 1 })).error.code).toBe('bad-input')
  expect((await call('host.copy', { text: 'a' })).error.code).toBe('unavailable')
  expect((await call('host.info')).value).toMatchObject({ kind: 'browser', isDemo: false })
})

test('says so when the port is taken, and exits with 0 when asked to stop', async () => {
  needsPosix('signals')
  const server = await serve()
  const { port } = new URL(server.url)

  const second = await runBaton(tempFolder(), ['serve', '--port', port])

  expect(second.code).toBe(1)
  expect(second.stderr).toContain(`port ${port}: it is in use`)
  expect((await server.stop('SIGINT')).code).toBe(0)
})
