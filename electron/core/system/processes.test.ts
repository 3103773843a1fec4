import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { needsPosix } from '../../../test/support/systems'
import { currentBootId, isLocal, type ProcessClaim, startsByPs, stillRunning } from './processes'

const claim = (fields: Partial<ProcessClaim> = {}) => ({
  pid: process.pid,
  startedAtMs: Date.now(),
  startTicks: null,
  domain: null,
  ...fields,
})

test('a process runs until it is killed', async () => {
  const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'])
  onTestFinished(() => void child.kill())
  const claims = [claim({ pid: child.pid })]
  expect(await stillRunning(claims)).toEqual(claims)

  child.kill('SIGKILL')
  await once(child, 'exit')
  expect(await stillRunning(claims)).toEqual([])
})

test('a process that began after the claim has only reused the id', async () => {
  expect(await stillRunning([claim({ startedAtMs: Date.now() - 86_400_000 })])).toEqual([])
})

test('ps gives the start of a process, as it does on macOS', async () => {
  needsPosix('ps')
  const startMs = (await startsByPs([process.pid])).get(process.pid) ?? 0
  expect(Math.abs(startMs - (Date.now() - process.uptime() * 1000))).toBeLessThan(30_000)
})

test('a process of another namespace or system is not local', () => {
  expect(isLocal(claim())).toBe(true)
  expect(isLocal(claim({ domain: process.platform }))).toBe(true)
  expect(isLocal(claim({ domain: 'linux:0123:pid:[1]' }))).toBe(false)
  expect(isLocal(claim({ domain: 'plan9' }))).toBe(false)
})

test('this boot has an id', async () => {
  expect(await currentBootId()).toMatch(/^[\w-]{8,}$/)
})
