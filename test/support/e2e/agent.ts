/** Real processes that hold a session, as an agent would. */
import { join } from 'node:path'
import { withConnection } from '../../../electron/core/archive/connect'
import { keptRuns } from '../../../electron/core/archive/record-kinds'
import { type Registration, writeRegistryEntry } from '../../../electron/core/demo/registry-writer'
import type { TranscriptWriter } from '../../../electron/core/demo/transcript-writer'
import { placesUnder } from '../../../electron/core/system/places'
import { linuxStartTicks } from '../../../electron/core/system/processes'
import { batonJson } from '../baton'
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

/** Has Baton see what is live now, and dates that to another boot, so that its next start follows a reboot. */
export async function seenInEarlierBoot(home: string) {
  await batonJson(home, ['sessions'])
  withConnection(join(placesUnder(home).archiveDir, 'archive.db'), (archive) => {
    for (const [id, runs] of keptRuns.all(archive)) {
      const backdated = runs.map((run) => ({ ...run, bootId: run.bootId && 'earlier' }))
      keptRuns.update(archive, id, backdated)
    }
  })
}
