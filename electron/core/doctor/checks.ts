import { accessSync, constants } from 'node:fs'
import { AGENTS } from '../../../shared/agents'
import { toOutcome } from '../../../shared/errors'
import { formatCount, formatNumber, formatSize } from '../../../shared/format/amount'
import type { Check } from '../../../shared/models/doctor'
import type { SetupPlan } from '../../../shared/models/setup'
import type { Status } from '../../../shared/models/status'
import { damagedCopies } from '../archive/copies'
import { restorationWarnings } from '../archive/restore-database'
import type { Context } from '../context'
import { unknownRecordTypes } from '../db/files'
import { installedGitVersion } from '../git/layout'
import { openGit } from '../git/open'
import { prepareSetup } from '../setup'
import { isIntact } from '../system/database'
import { findEditor } from '../system/editor'
import { causeOf, statOrNull } from '../system/files'
import { thisMachine } from '../system/programs'
import { findTerminal } from '../system/terminal'

type Finding = Omit<Check, 'name' | 'path'>

export async function runChecks(
  context: Context,
  status: Status,
  isThorough: boolean,
): Promise<Check[]> {
  const { places, settings, settingsFile } = context
  const { path, problem } = settingsFile.read()
  const machine = await thisMachine()
  const ofSettings: Finding = problem
    ? { status: 'failed', detail: problem }
    : {
        status: 'ok',
        detail: statOrNull(path) ? 'The file is valid.' : 'All are at their defaults.',
      }
  return [
    { name: 'Git', path: null, ...(await gitFinding(context)) },
    { name: 'Mirror', path: places.mirrorPath, ...mirrorFinding(context, status, isThorough) },
    { name: 'Archive', path: places.archiveDir, ...archiveFinding(context, status, isThorough) },
    { name: 'Formats', path: null, ...formatFinding(context) },
    { name: 'Hooks, MCP', path: null, ...(await setupFinding(context)) },
    { name: 'Settings', path, ...ofSettings },
    await programCheck('Terminal', settings.terminal, (name) => findTerminal(name, machine)),
    await programCheck('Editor', settings.editor, (name) => findEditor(name, machine)),
    { name: 'Logs', path: places.logDir, ...logFinding(context) },
  ]
}

async function gitFinding({ places, signal }: Context): Promise<Finding> {
  const outcome = await toOutcome(() => installedGitVersion(openGit(places.home, { signal })))
  if (outcome.ok) return { status: 'ok', detail: outcome.value }
  return {
    status: 'failed',
    detail: `${outcome.error.message} Handoffs and edits cannot be checked.`,
  }
}

function mirrorFinding({ mirror }: Context, status: Status, isThorough: boolean): Finding {
  if (isThorough && !isIntact(mirror)) {
    return { status: 'failed', detail: 'It is damaged. To mend it: baton scan --rebuild' }
  }
  const facts = [
    formatCount(status.projects, 'project'),
    formatCount(status.sessions, 'session'),
    formatCount(status.handoffs, 'handoff'),
  ]
  const rest = status.progress?.stage === 'indexing' ? ' Still indexing.' : ''
  return { status: 'ok', detail: `${facts.join(', ')}.${rest}` }
}

function archiveFinding(context: Context, status: Status, isThorough: boolean): Finding {
  const damaged = damagedCopies(context.archive).length
  if (damaged > 0) {
    const detail = `Damaged, with no original left: ${formatCount(damaged, 'file')}. The rest of each can be read. To mend them from a backup: baton import DIR`
    return { status: 'failed', detail }
  }
  const [restored] = restorationWarnings(context.archive)
  if (restored)
    return { status: 'warning', detail: restored.message.replace('this file', restored.path) }
  const size = `${formatSize(status.archiveBytes)} of copies.`
  if (!context.settings.keepCopies)
    return { status: 'off', detail: `${size} No new ones are made.` }
  if (status.isArchiveFull)
    return { status: 'warning', detail: `${size} Copying has paused at the cap.` }
  return { status: 'ok', detail: isThorough ? `${size} All were read, and are whole.` : size }
}

const SETUP_FINDINGS: Record<SetupPlan['state'], Finding> = {
  installed: { status: 'ok', detail: 'Your agents are set up to start this Baton.' },
  outdated: {
    status: 'warning',
    detail:
      'A part is missing or out of date, or starts another copy of Baton. To mend it: baton setup',
  },
  absent: { status: 'off', detail: 'Not set up. Baton works without them.' },
}

async function setupFinding(context: Context): Promise<Finding> {
  const outcome = await toOutcome(() => prepareSetup(context, true))
  if (!outcome.ok) return { status: 'warning', detail: outcome.error.message }
  const { state, warnings } = outcome.value.plan
  const isHindered = state === 'installed' && warnings.length > 0
  return isHindered ? { status: 'warning', detail: warnings.join(' ') } : SETUP_FINDINGS[state]
}

function logFinding({ places }: Context): Finding {
  if (!statOrNull(places.logDir)) return { status: 'ok', detail: 'Nothing has been logged.' }
  try {
    accessSync(places.logDir, constants.W_OK)
    return { status: 'ok', detail: 'They hold paths and causes, and no conversation text.' }
  } catch (error) {
    return { status: 'warning', detail: `They cannot be written: ${causeOf(error)}.` }
  }
}

async function programCheck(
  name: string,
  chosen: string | null,
  find: (chosen: string | null) => string,
): Promise<Check> {
  const outcome = await toOutcome(() => Promise.resolve(find(chosen)))
  if (!outcome.ok) {
    const status = chosen === null ? 'off' : 'warning'
    return { name, path: null, status, detail: outcome.error.message }
  }
  const detail = chosen === null ? 'The first one installed.' : 'As chosen in the settings.'
  return { name, path: outcome.value, status: 'ok', detail }
}

const MOST_NAMED = 20

/** Names the record types that Baton skipped without knowing them, so that a new format is seen. */
function formatFinding({ mirror }: Context): Finding {
  const types = unknownRecordTypes(mirror)
  if (types.length === 0) return { status: 'ok', detail: 'Baton knows every type of record.' }
  const named = types.slice(0, MOST_NAMED).map(({ agent, type, count, version }) => {
    const writer = `${AGENTS[agent].product} ${version ?? 'of unknown version'}`
    return `${type} (${formatNumber(count)}, ${writer})`
  })
  const more = types.length > MOST_NAMED ? ', and more' : ''
  const skipped = `Baton skipped records of ${formatCount(types.length, 'unknown type')}`
  return { status: 'warning', detail: `${skipped}: ${named.join(', ')}${more}.` }
}
