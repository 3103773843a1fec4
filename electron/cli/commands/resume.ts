import path from 'node:path'
import type { Command } from 'commander'
import type { ResumeTarget } from '../../../shared/contract/prompts'
import { findEntry, kindOf, parseCount } from '../arguments'
import { deliverPrompt } from '../output/prompt'
import { tell } from '../output/streams'
import { refreshFolder } from '../project-folder'
import { actInOneLook, type Run } from '../run'

export function define(command: Command): void {
  command
    .description('print the short prompt that starts the next session')
    .argument('[file|dir|id]', 'a handoff file, a folder, or the start of an id', '.')
    .option('--budget <tokens>', 'about this many tokens at most', parseCount)
    .option('--copy', 'also put the prompt on the clipboard')
  actInOneLook(
    command,
    async (
      run,
      argument: string,
      { budget, copy = false }: { budget?: number; copy?: boolean },
    ) => {
      const target = await findTarget(run, argument || '.')
      const result = await run.call('prompts.resume', { target, budget })
      await deliverPrompt(run, result, copy)
      await resumeDigest(run, target, result.sources[0])
    },
  )
}

async function findTarget(run: Run, argument: string): Promise<ResumeTarget> {
  const kind = kindOf(argument)
  if (kind === 'id') return findEntry(run, argument)
  const target = path.resolve(argument)
  // A project whose folder is gone still has its sessions.
  const isFile = kind === 'file' || (kind === 'missing' && /\.(md|json|txt)$/i.test(target))
  if (!isFile) return { folder: await refreshFolder(run, target) }
  await run.refresh({ project: path.dirname(target) })
  return { file: target }
}

/** The digest dialect has a briefing for the user, and outside git pins what was resumed. */
async function resumeDigest(run: Run, target: ResumeTarget, source = ''): Promise<void> {
  const isOnDisk =
    ('file' in target || 'folder' in target) && source.endsWith('.md') && kindOf(source) === 'file'
  if (!isOnDisk) return
  const folder = 'folder' in target ? target.folder : process.cwd()
  if (kindOf(folder) !== 'folder') return
  const { briefing, warnings } = await run.call('digest.resume', { path: source, folder })
  for (const line of [...briefing, ...warnings]) tell(line)
}
