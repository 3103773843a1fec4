import type { Context } from '../context'
import type { KnownSession } from '../db/sessions'
import { openGit } from '../git/open'
import { locate } from '../projects/locate'
import { movedFolder, recordedFolder } from '../sessions/folder'
import { toSession } from '../sessions/view'
import { knownSecrets } from '../sources/known-secrets'
import { logAsOf, sessionAsOf } from './as-of'
import type { Site } from './edits'
import { type Examination, examine } from './examine'
import { loadSessionLog } from './session-log'
import { openWorkspace, type Workspace } from './workspace'

export const workspaceAt = ({ signal }: Context, folder: string): Promise<Workspace> =>
  openWorkspace(openGit(folder, { signal }))

/** With `asOf`, only up to the end of that request. Edits are still judged by the workspace of today. */
export async function examineSession(
  context: Context,
  row: KnownSession,
  asOf?: number,
): Promise<Examination> {
  const today = await toSession(context, row)
  const [site, whole] = await Promise.all([openSite(context, row), loadSessionLog(context, row)])
  const log = asOf === undefined ? whole : logAsOf(whole, asOf)
  const session = sessionAsOf(today, log)
  const known = await knownSecrets(context, {
    session: row.sessionId,
    folder: site.workspace?.folder,
  })
  return examine(session, { ...log, knownSecrets: known }, { ...site, branch: session.branch })
}

async function openSite(context: Context, row: KnownSession): Promise<Omit<Site, 'branch'>> {
  const from = recordedFolder(row)
  if (from === null) return { workspace: null, move: null }
  const to = movedFolder(context, row)
  if (to === null) return { workspace: await workspaceAt(context, from), move: null }
  return { workspace: await workspaceAt(context, locate(context, to).worktree), move: { from, to } }
}
