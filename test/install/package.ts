import path from 'node:path'
import { build, type Configuration } from 'electron-builder'
import { ROOT } from '../../scripts/tools/programs'
import { electronForTests, TEST_ELECTRON_VERSION } from '../../scripts/tools/test-electron'

/** Packages the Linux app, unpacked, into a folder. Returns its program. */
export async function packageInto(output: string) {
  const { executable, bindingDir } = await electronForTests()
  const forStandIn: Configuration | null = bindingDir
    ? {
        electronVersion: TEST_ELECTRON_VERSION,
        files: [{ from: bindingDir, to: 'node_modules/better-sqlite3/build/Release' }],
      }
    : null
  const config = { directories: { output }, electronDist: path.dirname(executable), ...forStandIn }
  await build({ projectDir: ROOT, linux: ['dir'], publish: 'never', config })
  const folder = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`
  return path.join(output, folder, 'baton-app')
}
