import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { arePackagesCurrent } from '../../scripts/launcher/packages.mjs'
import { ROOT } from '../../scripts/tools/programs'
import { environmentFor } from '../support/environment'
import { tempFolder } from '../support/folders'
import { startProcess } from '../support/processes'

function node(...args: string[]) {
  // Otherwise the launcher would install packages, without the user's npm settings.
  expect(arePackagesCurrent(ROOT), 'node_modules is out of date: run npm ci').toBe(true)
  // No DISPLAY says it for Linux, and this variable for the other systems.
  const env = environmentFor(tempFolder(), { SSH_CONNECTION: '127.0.0.1 1 127.0.0.1 22' })
  const started = startProcess(process.execPath, args, { env })
  onTestFinished(async () => void (await started.stop()))
  return started
}

const npmStart = (...args: string[]) =>
  node(path.join(ROOT, 'scripts/launcher/run.mjs'), 'start', ...args)

async function hostInfo(address: string) {
  const { origin, searchParams } = new URL(address)
  const response = await fetch(`${origin}/api/call`, {
    method: 'POST',
    headers: { authorization: `Bearer ${searchParams.get('token')}` },
    body: JSON.stringify({ name: 'host.info' }),
  })
  return (await response.json()).value
}

test('with no display, npm start says so and serves, until it is stopped', async () => {
  const started = npmStart('--demo')
  const address = await started.firstLine()

  expect(await hostInfo(address)).toMatchObject({ kind: 'browser', isDemo: true })
  expect((await started.stop()).stderr).toContain('There is no display, so this runs `baton serve`')
  await expect(hostInfo(address)).rejects.toThrow()
})

test('an Electron that fails at once gives way to baton serve', async () => {
  // Node stands for that Electron: the app's entry fails on it.
  const frontEnd = pathToFileURL(path.join(ROOT, 'scripts/tools/front-end.ts'))
  const script = `(await import('${frontEnd}')).runFrontEnd({ executable: process.execPath }, {})`
  const started = node('--input-type=module', '--eval', script)

  expect(await hostInfo(await started.firstLine())).toMatchObject({ isDemo: false })
  expect((await started.stop()).stderr).toContain('Electron could not start (exit code 1)')
})

test('an unknown flag is named', async () => {
  const { code, stderr } = await npmStart('--dmeo').finished

  expect(code).toBe(1)
  expect(stderr).toContain('--dmeo')
})
