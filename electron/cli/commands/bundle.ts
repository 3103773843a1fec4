import type { Command } from 'commander'
import { BatonError } from '../../../shared/errors'
import type { BundleSource } from '../../../shared/contract/bundles'
import type { GeneratedBundle } from '../../../shared/models/bundle'
import { findEntry, findSession, kindOf, parseNonEmpty } from '../arguments'
import { harmless } from '../output/streams'
import { refreshFolder } from '../project-folder'
import { actOnCore, type Run } from '../run'

export function define(command: Command): void {
  command
    .description('print a summary of what a session or a handoff concluded')
    .argument('[dir|id]', 'a folder, or the start of an id', parseNonEmpty, '.')
    .option('--checkpoint', 'print the summary that was last kept while the session ran')
  actOnCore(command, async (run, argument: string, { checkpoint }: { checkpoint?: true }) => {
    const { bundle, markdown } = checkpoint
      ? await latestCheckpoint(run, argument)
      : await run.call('bundles.generate', { source: await findSource(run, argument) })
    await run.answer(bundle, () => [harmless(markdown).trimEnd()])
  })
}

async function findSource(run: Run, argument: string): Promise<BundleSource> {
  if (kindOf(argument) === 'id') return findEntry(run, argument)
  return { folder: await refreshFolder(run, argument) }
}

async function latestCheckpoint(run: Run, prefix: string): Promise<GeneratedBundle> {
  const session = await findSession(run, prefix)
  const [latest] = await run.call('checkpoints.list', { session })
  if (latest) return latest
  throw new BatonError('not-found', `Session ${session} has no checkpoint.`)
}
