import path from 'node:path'
import type { Command } from 'commander'
import { formatCount } from '../../../shared/format/amount'
import { findSession, kindOf, parseNonEmpty } from '../arguments'
import { oneLine, tell } from '../output/streams'
import { type Run, runOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('remove a session or a project from Baton, for good')
    .argument(
      '<session|dir>',
      'the start of a session id, or a folder of the project',
      parseNonEmpty,
    )
    .option('--yes', 'confirm, since this cannot be undone')
    .action((target: string, { yes }: { yes?: true }) => {
      if (!yes)
        command.error(`error: forgetting ${target} cannot be undone. Add --yes to go ahead.`)
      return runOnCore(command, (run) =>
        kindOf(target) === 'id'
          ? forgetSession(run, target)
          : forgetProject(run, path.resolve(target)),
      )
    })
}

async function forgetSession(run: Run, prefix: string): Promise<void> {
  const id = await findSession(run, prefix)
  const forgotten = await run.call('sessions.forget', { id })
  await run.call('mirror.scan', {})
  const { remainingPath } = forgotten
  const remains = remainingPath ? ` The agent's own file remains: ${run.tilde(remainingPath)}` : ''
  const versions =
    forgotten.handoffs > 0
      ? `, and ${formatCount(forgotten.handoffs, 'handoff version')} made from it`
      : ''
  await run.answer(forgotten, () => [oneLine(`Forgot session ${id}${versions}.${remains}`)])
  for (const file of forgotten.remainingHandoffs)
    tell(
      `${run.tilde(file)} was written from this session, and is read for as long as it is there.`,
    )
  for (const fork of forgotten.forks)
    tell(
      `Session ${fork} shares its start with this one, as a fork does, and still holds that text.`,
    )
}

async function forgetProject(run: Run, folder: string): Promise<void> {
  await run.refresh({ project: folder })
  const teams = await run.call('teams.list', {})
  const forgotten = await run.call('projects.forget', { path: folder })
  await run.call('mirror.scan', {})
  const { project } = forgotten
  const inside = (await run.call('projects.list', {})).filter((other) =>
    other.path.startsWith(project + path.sep),
  )
  const counts = `${formatCount(forgotten.sessions, 'session')} and ${formatCount(forgotten.handoffs, 'handoff')}`
  await run.answer(forgotten, () => [
    oneLine(`Forgot ${counts} of ${run.tilde(project)}, and excluded the project.`),
    "The project's files and the agent's own transcripts remain.",
  ])
  const team = teams.find(({ workspace }) => workspace === project)
  if (team)
    tell(`With it you left the team ${team.name}. Your statuses, notes and consents are erased.`)
  for (const other of inside) tell(`${run.tilde(other.path)} is a project of its own, and stays.`)
}
