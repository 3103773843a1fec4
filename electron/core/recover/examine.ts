import { existsSync } from 'node:fs'
import path from 'node:path'
import type { Edit, OtherChange } from '../../../shared/models/recovery'
import type { Session } from '../../../shared/models/session'
import { countCommitsSince } from '../git/reachability'
import { reconcile, type Site } from './edits'
import { collectFindings } from './findings'
import { type Finding, shownFindings } from './findings/finding'
import { withoutSecrets } from './hide-secrets'
import type { SessionLog } from './log/steps'
import type { Workspace } from './workspace'

/** What a session said and did, and what of it is there now. */
export interface Work {
  /** As recorded: nothing in it may be shown, since its secrets are not hidden. */
  log: SessionLog
  workspace: Workspace | null
  findings: Finding[]
  edits: Edit[]
  otherChanges: OtherChange[]
}

/** Where a session left off. */
export interface Examination<Known = Session> extends Work {
  session: Known
  /** Commits on HEAD since the session's last record. Null where git cannot say. */
  commitsSince: number | null
}

export async function examine<
  Known extends Pick<Session, 'endingDetail' | 'endedAt' | 'awaitsApproval'>,
>(session: Known, log: SessionLog, site: Site): Promise<Examination<Known>> {
  const { workspace } = site
  const [{ steps, edits, otherChanges }, commitsSince] = await Promise.all([
    reconcile(log, site),
    workspace?.status?.head && session.endedAt !== null
      ? countCommitsSince(workspace.git, Date.parse(session.endedAt))
      : null,
  ])
  const findings = collectFindings(log, {
    awaitsApproval: session.awaitsApproval,
    committedCalls: new Set(
      edits.flatMap(({ verdict, toolUseId }) => (verdict === 'committed' ? toolUseId : [])),
    ),
    pathExists: (file) => !workspace?.exists || existsSync(path.resolve(workspace.folder, file)),
  })
  const hide = await withoutSecrets(log, [
    session.endingDetail,
    ...findings.flatMap(({ text, aside }) => [text, aside]),
    ...otherChanges.map(({ command }) => command),
  ])
  return {
    session: { ...session, endingDetail: hide(session.endingDetail) },
    log: { ...log, edits: steps },
    workspace,
    findings: shownFindings(findings, hide),
    edits,
    otherChanges: otherChanges.map((one) => ({
      ...one,
      command: one.command && hide(one.command),
    })),
    commitsSince,
  }
}
