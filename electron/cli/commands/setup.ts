import type { Command } from 'commander'
import { BatonError } from '../../../shared/errors'
import type { SetupPlan } from '../../../shared/models/setup'
import { canAsk, confirm } from '../confirm'
import { colours } from '../output/colours'
import { diffLine } from '../output/diff'
import { oneLine, printLines, tell } from '../output/streams'
import { actOnCore, type Run } from '../run'

interface Options {
  remove?: true
  preview?: true
  yes?: true
}

export function define(command: Command): void {
  command
    .description("add Baton's hooks and MCP server to Claude Code and Codex, or remove them")
    .option('--remove', 'take them out again')
    .option('--preview', 'show the change and write nothing')
    .option('--yes', 'make the change without asking')
  actOnCore(command, setUp)
}

async function setUp(run: Run, { remove, preview, yes }: Options): Promise<void> {
  const isWanted = !remove
  const plan = await run.call('setup.plan', { isWanted })
  const conclude = (written: boolean, ...lines: string[]): Promise<void> =>
    run.answer({ ...plan, written }, () => lines)
  plan.warnings.forEach((warning) => tell(`warning: ${warning}`))
  if (plan.changes.length === 0) {
    return conclude(false, isWanted ? 'Baton is set up already.' : 'There is nothing to remove.')
  }

  if (!run.isJson) await printLines(changeLines(run, plan))
  if (preview) return conclude(false)
  if (!yes && (run.isJson || !canAsk())) {
    await conclude(false)
    throw new BatonError('refused', 'Nothing was written. Add --yes to make this change.')
  }
  if (!yes && !(await confirm(['Make this change?'])))
    return conclude(false, 'Nothing was written.')
  await run.call('setup.apply', { isWanted })
  if (!isWanted) return conclude(true, "Removed Baton's hooks and MCP server.")
  await conclude(
    true,
    'Baton is set up for new sessions. To undo this: baton setup --remove',
    ...(plan.agents.includes('codex')
      ? ['Codex runs new hooks only once you have trusted them there.']
      : []),
  )
}

function changeLines(run: Run, { changes }: SetupPlan): string[] {
  return changes.flatMap(({ path, isNew, hunks }) => [
    colours.bold(oneLine(run.tilde(path))) + (isNew ? ' (new file)' : ''),
    ...hunks.flatMap(({ lines }) => [...lines.map(diffLine), '']),
  ])
}
