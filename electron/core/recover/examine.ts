import type { Edit, OtherChange } from '../../../shared/models/recovery'
import type { Session } from '../../../shared/models/session'
import { reconcile, type Site } from './edits'
import { findingsOf } from './findings'
import { lastFailure } from './findings/commands'
import type { Finding } from './findings/finding'
import { secretHider } from './hide-secrets'
import type { SessionLog } from './log/steps'
import type { Workspace } from './workspace'

/** Where a session left off, and what of its work is there now. */
export interface Examination {
  session: Session
  /** As recorded: nothing in it may be shown, since its secrets are not hidden. */
  log: SessionLog
  workspace: Workspace | null
  findings: Finding[]
  edits: Edit[]
  otherChanges: OtherChange[]
  /** Commits on HEAD since the session's last record. Null where git cannot say. */
  commitsSince: number | null
}

export async function examine(session: Session, log: SessionLog, site: Site): Promise<Examination> {
  const { workspace } = site
  const [{ edits, otherChanges }, commitsSince, hide] = await Promise.all([
    reconcile(log, site),
    workspace && countCommitsSince(workspace, session.endedAt),
    secretHider(log, [lastFailure(log)?.output ?? '']),
  ])
  const findings = findingsOf(log)
  const [texts, asides, commands, [endingDetail = '']] = await Promise.all([
    hide(findings.map(({ text }) => text)),
    hide(findings.map(({ aside }) => aside ?? '')),
    hide(otherChanges.map(({ command }) => command ?? '')),
    hide([session.endingDetail]),
  ])
  return {
    session: { ...session, endingDetail },
    log,
    workspace,
    findings: findings.map((finding, at) => ({
      ...finding,
      text: texts[at] ?? '',
      aside: asides[at] || null,
    })),
    edits,
    otherChanges: otherChanges.map((change, at) => ({ ...change, command: commands[at] || null })),
    commitsSince,
  }
}

async function countCommitsSince(
  { git, status }: Workspace,
  time: string | null,
): Promise<number | null> {
  if (!status?.head || time === null) return null
  const since = `--max-age=${Math.floor(Date.parse(time) / 1000) + 1}`
  return Number((await git.run(['rev-list', '--count', since, 'HEAD', '--'])).stdout)
}
