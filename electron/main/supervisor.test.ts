import { type ChildProcess, spawn } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import type { BatonEvent } from '../../shared/events'
import { type ServiceProcess, superviseService } from './supervisor'

/** Speaks the service's protocol from a real process. The call's input says what to do. */
const SERVICE = `
process.on('message', ({ type, id, request }) => {
  if (type === 'stop') process.exit(0)
  const { act } = request.input ?? {}
  const failure = { code: 'not-found', message: 'No such thing', path: '/a' }
  if (request.type === 'set-demo') {
    process.send({ type: 'event', event: { type: 'reset' }, isDemo: request.isDemo })
  }
  if (act === 'die') return process.send({ type: 'failed', failure }, () => process.exit(1))
  const outcome = act === 'fail' ? { ok: false, error: failure } : { ok: true, value: process.pid }
  process.send({ type: 'answer', id, outcome })
})
process.send({ type: 'ready' })
`

function supervise({ failedForks = 0 } = {}) {
  const forks: { isDemo: boolean; child: ChildProcess }[] = []
  const events: BatonEvent[] = []
  const service = superviseService({
    isDemo: false,
    log: { info: () => undefined, error: () => undefined },
    async fork(isDemo) {
      if (failedForks-- > 0) throw new Error('No memory')
      const child = spawn(process.execPath, ['-e', SERVICE], { stdio: [0, 1, 2, 'ipc'] })
      forks.push({ isDemo, child })
      return Object.assign(child, { postMessage: child.send }) as unknown as ServiceProcess
    },
  })
  service.subscribe((event) => events.push(event))
  onTestFinished(service.stop)
  return {
    service,
    forks,
    events,
    call: (act?: string) => service.call('mirror.status', { act } as never),
    reconnected: () =>
      expect
        .poll(() => events, { timeout: 60_000 })
        .toContainEqual({ type: 'connection', isConnected: true }),
  }
}

test('a call waits for the service to start, and a failure keeps its code and path', async () => {
  const { call, forks } = supervise()

  expect(await call()).toBe(forks[0].child.pid)
  await expect(call('fail')).rejects.toMatchObject({ code: 'not-found', path: '/a' })
})

test('a death fails the open call with its cause, and a new service takes over', async () => {
  const { call, forks, events, reconnected } = supervise()

  await expect(call('die')).rejects.toThrow('will restart: No such thing')
  expect(events).toEqual([{ type: 'connection', isConnected: false }])

  await reconnected()
  expect(await call()).toBe(forks[1].child.pid)
})

test('a service that cannot be started is tried again', async () => {
  const { call, forks, reconnected } = supervise({ failedForks: 1 })

  await expect(call()).rejects.toThrow('No memory')
  await reconnected()
  expect(await call()).toBe(forks[0].child.pid)
})

test('a restart keeps showing the sample home', async () => {
  const { service, call, forks, reconnected } = supervise()

  await service.setDemo(true)
  await expect(call('die')).rejects.toThrow()
  await reconnected()

  expect(forks.map(({ isDemo }) => isDemo)).toEqual([false, true])
})

test('stopping lets the service close by itself, and is no death', async () => {
  const { service, call, forks, events } = supervise()
  await call()

  await service.stop()

  expect(forks[0].child.exitCode).toBe(0)
  expect(events).toEqual([])
  await expect(call()).rejects.toThrow('quitting')
})
