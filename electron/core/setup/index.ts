import path from 'node:path'
import { AGENT_NAMES, type AgentName } from '../../../shared/agents'
import { diffHunks, withoutRemarks } from '../../../shared/diff'
import type { SetupPlan } from '../../../shared/models/setup'
import { shorten } from '../../../shared/shorten'
import type { Context } from '../context'
import { hideSecrets } from '../secrets'
import { OWNER_ONLY_FILE, statOrNull } from '../system/files'
import { ownCommand, refuseUnlessLasting } from '../system/own-command'
import type { Change } from '../write/files'
import { carryOut, exclusively } from '../write/save'
import { codexConfigSyntax } from './codex-config'
import { type ConfigFile, jsonSyntax, openConfigFile } from './config-file'
import { editServers, hookEditor } from './entries'

const CONTEXT_LINES = 2
/** A file on one line is changed as a whole, and can be megabytes long. */
const MAX_LINE_CHARS = 2000

interface Prepared {
  plan: SetupPlan
  changes: Change[]
}

const openHooks = (file: string, agent: AgentName): ConfigFile =>
  openConfigFile(file, jsonSyntax(hookEditor(agent)))

/** None where Codex has never run. */
function openCodexFiles(codexDir: string): ConfigFile[] {
  if (!statOrNull(codexDir)) return []
  return [
    openHooks(path.join(codexDir, 'hooks.json'), 'codex'),
    openConfigFile(path.join(codexDir, 'config.toml'), codexConfigSyntax),
  ]
}

export async function prepareSetup({ places }: Context, isWanted: boolean): Promise<Prepared> {
  const command = ownCommand()
  const settings = openHooks(path.join(places.claudeDir, 'settings.json'), 'claude')
  const codexFiles = openCodexFiles(places.agentDirs.codex)
  const files = [
    settings,
    openConfigFile(places.claudeStatePath, jsonSyntax(editServers)),
    ...codexFiles,
  ]
  const changed = files
    .map((file) => ({ file, text: file.textFor(isWanted ? command : null) }))
    .filter(({ file, text }) => text !== file.text)
  if (isWanted && changed.length > 0) refuseUnlessLasting(command)

  const isAbsent = files.every((file) => file.hasEntriesFor(null))
  const isCurrent = (): boolean => files.every((file) => file.hasEntriesFor(command))
  const areHooksOff = isWanted && settings.json['disableAllHooks'] === true
  return {
    plan: {
      state: isAbsent ? 'absent' : isCurrent() ? 'installed' : 'outdated',
      agents: AGENT_NAMES.filter((agent) =>
        changed.some(({ file }) => codexFiles.includes(file) === (agent === 'codex')),
      ),
      changes: await Promise.all(changed.map(({ file, text }) => shownChange(file, text))),
      warnings: areHooksOff ? [`${settings.seen.path} sets disableAllHooks, so no hook runs.`] : [],
    },
    changes: changed.map(({ file: { seen, lead }, text }) => ({
      file: seen,
      bytes: Buffer.concat([lead, Buffer.from(text)]),
      reason: isWanted ? 'Adds Baton' : 'Removes Baton',
      mode: seen.mode ?? OWNER_ONLY_FILE,
      keepsReplaced: true,
    })),
  }
}

/** The files are read anew, since a running agent rewrites one of them all the time. */
export function applySetup(context: Context, isWanted: boolean): Promise<SetupPlan> {
  const { claudeDir } = context.places
  return exclusively(context, async () => {
    const { plan, changes } = await prepareSetup(context, isWanted)
    await carryOut(context, { project: claudeDir, worktree: claudeDir }, changes)
    return plan
  })
}

async function shownChange(
  { seen, text: before }: ConfigFile,
  after: string,
): Promise<SetupPlan['changes'][number]> {
  const withLf = (text: string): string => text.replaceAll('\r\n', '\n')
  const hunks = await hideSecrets(diffHunks(withLf(before), withLf(after), CONTEXT_LINES), [])
  return {
    path: seen.path,
    isNew: seen.bytes === null,
    hunks: hunks.map(withoutRemarks).map((hunk) => ({
      ...hunk,
      lines: hunk.lines.map((line) => shorten(line, MAX_LINE_CHARS)),
    })),
  }
}
