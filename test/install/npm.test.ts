import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { ROOT } from '../../scripts/tools/programs'
import { expect, test } from '../support/e2e'
import { programsFolder } from '../support/environment'
import { expectWorkingCommand, workIn } from './installed'

/** npm keeps this machine's environment, which says where its registry is. */
const npm = (cwd: string, ...args: string[]) =>
  promisify(execFile)('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd })

/** Each installs as docs/install.md says, and returns the folder that has `baton`. */
const INSTALLS = {
  async 'an npm pack tarball'(folder: string) {
    await npm(ROOT, 'pack', '--pack-destination', folder)
    const [tarball] = readdirSync(folder)
    expect(tarball).toMatch(/^baton-.*\.tgz$/)
    await npm(folder, 'install', '--global', '--prefix', folder, `./${tarball}`)
    return path.join(folder, 'bin')
  },
  async 'a git URL'(folder: string) {
    const { stdout: head } = await promisify(execFile)('git', ['rev-parse', 'HEAD'], { cwd: ROOT })
    const url = `git+${pathToFileURL(ROOT).href}#${head.trim()}`
    await npm(folder, 'install', '--global', '--prefix', folder, url)
    return path.join(folder, 'bin')
  },
}

for (const [source, install] of Object.entries(INSTALLS)) {
  test(`installed from ${source}, baton searches, recovers and serves`, async ({ home, page }) => {
    const folder = path.join(home, 'installed')
    for (const made of [folder, programsFolder(home)]) mkdirSync(made)
    symlinkSync(process.execPath, path.join(programsFolder(home), 'node'))
    const { sessionId } = await workIn(home)

    const baton = path.join(await install(folder), 'baton')

    await expectWorkingCommand(baton, home, sessionId, page)
  })
}
