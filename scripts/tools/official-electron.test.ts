import { once } from 'node:events'
import { cpSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder, writeFiles } from '../../test/support/folders'
import { downloadElectron } from './official-electron'
import { ROOT } from './programs'

/** The real `electron` package with no binary, and a mirror on loopback that has none either. */
async function freshPackage() {
  const folder = tempFolder()
  for (const name of ['install.js', 'package.json', 'checksums.json']) {
    cpSync(path.join(ROOT, 'node_modules/electron', name), path.join(folder, name))
  }
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction')

  const requests: string[] = []
  const mirror = createServer((request, response) => {
    requests.push(request.url!)
    response.writeHead(404).end()
  })
  await once(mirror.listen(0, '127.0.0.1'), 'listening')
  vi.stubEnv('ELECTRON_MIRROR', `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`)
  vi.stubEnv('electron_config_cache', path.join(folder, 'cache'))
  onTestFinished(() => {
    vi.unstubAllEnvs()
    mirror.close()
  })
  return { folder, requests }
}

test('a download that fails gives its cause', async () => {
  const { folder, requests } = await freshPackage()

  expect(await downloadElectron(folder)).toEqual({
    failure: expect.stringMatching(/^Electron could not be downloaded \(.*404.*\)$/),
  })
  expect(requests[0]).toMatch(/electron-v.*\.zip$/)
})

test('a binary that is there is not downloaded again', async () => {
  const { folder, requests } = await freshPackage()
  writeFiles(folder, { 'path.txt': 'electron', 'dist/electron': '' })

  expect(await downloadElectron(folder)).toEqual({ executable: path.join(folder, 'dist/electron') })
  expect(requests).toEqual([])
})
