/** Real processes that hold a session, as an agent would. */
import { expect } from '@playwright/test'
import { createServer } from 'vite'
import { type Registration, writeRegistryEntry } from '../../../electron/core/demo/registry-writer'
import type { TranscriptWriter } from '../../../electron/core/demo/transcript-writer'
import { placesUnder } from '../../../electron/core/system/places'
import { linuxStartTicks } from '../../../electron/core/system/processes'
import { ROOT } from '../../../scripts/tools/programs'
import { startProcess } from '../processes'

/** Reports progress to the transcript, as during a long command. Ends when its parent does. */
const WRITER = `
  const [file, sessionId, status] = process.argv.slice(1)
  const record = () => JSON.stringify({ type: 'progress', sessionId, timestamp: new Date() })
  if (status === 'busy') setInterval(() => fs.appendFileSync(file, record() + '\\n'), 500)
  process.stdin.resume().on('end', () => process.exit())
`

/** The caller kills it. */
export function startAgent(
  home: string,
  cwd: string,
  { path, sessionId }: TranscriptWriter,
  { status = 'busy' }: { status?: Registration['status'] } = {},
) {
  const started = startProcess(process.execPath, ['-e', WRITER, path, sessionId, status], {
    env: {},
  })
  const pid = started.child.pid!
  const procStart = linuxStartTicks(pid)
  writeRegistryEntry(placesUnder(home).claudeDir, { pid, sessionId, cwd, status, procStart })
  return { kill: () => started.stop('SIGKILL') }
}

/** Has Baton see what is live now under another boot id, so that its next start follows a reboot. */
export async function seenInEarlierBoot(home: string) {
  // The core is written for Vite, and Playwright's own loader cannot run it.
  const vite = await createServer({
    configFile: false,
    root: ROOT,
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
  })
  const { createCore } = await vite.ssrLoadModule('/electron/core/index.ts')
  const core = createCore({
    places: placesUnder(home),
    clock: Date.now,
    log: console,
    bootId: async () => 'earlier',
  })
  core.watch()
  await expect.poll(() => core.call('mirror.status', {})).toMatchObject({ hasScanned: true })
  await core.call('sessions.list', {})
  await core.close()
  await vite.close()
}
