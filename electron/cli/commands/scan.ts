import { setFlagsFromString } from 'node:v8'
import type { Command } from 'commander'
import { formatCount, formatSize } from '../../../shared/format/amount'
import { colours } from '../output/colours'
import { oneLine } from '../output/streams'
import { actOnCore, tellAboutCopies } from '../run'

const MOST_NAMED = 5

function someOf(folders: string[]): string {
  const named = folders.slice(0, MOST_NAMED).join(', ')
  const more = folders.length - MOST_NAMED
  return more > 0 ? `${named} and ${more} more, which baton doctor lists` : named
}

/**
 * Left alone, V8 gives a long run's short-lived garbage over 100 MB. Its limit is fixed at start, so
 * this stops the growth instead, and has the indexer's thread start at its full size.
 */
function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
  setFlagsFromString('--min-semi-space-size=8')
}

export function define(command: Command): void {
  command
    .description('index and copy whatever is new, and report damaged files')
    .option('--rebuild', 'build the index again from nothing; the archive stays')
  actOnCore(command, async (run, { rebuild = false }: { rebuild?: boolean }) => {
    keepHeapSmall()
    const status = await run.call('mirror.scan', { rebuild })
    await run.answer(status, () => {
      const counts = [
        formatCount(status.projects, 'project'),
        formatCount(status.sessions, 'session'),
        formatCount(status.handoffs, 'handoff'),
      ]
      const warnings = status.warnings.map(({ path, message }) => `${run.tilde(path)}: ${message}`)
      if (status.isArchiveFull) {
        warnings.push('Copying has paused at the cap. Raise it: baton settings archiveCapMb N')
      }
      return [
        colours.bold(counts.join(', ')),
        `Looked in  ${oneLine(someOf(status.lookedIn.map(run.tilde)))}`,
        `Mirror     ${run.tilde(status.mirrorPath)}`,
        `Archive    ${run.tilde(status.archivePath)} (${formatSize(status.archiveBytes)})`,
        ...warnings.map((warning) => `${colours.yellow('Warning')}    ${oneLine(warning)}`),
      ]
    })
    await tellAboutCopies(run, status.archivePath)
  })
}
