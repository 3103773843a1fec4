import { type Git, type GitStatus, readStatus } from '../../git'
import { STATE_FILE } from '../workspace/config'

/** What lives in a core's folder without being work on it. Most workspaces ignore these. */
export function isPrivate(relativePath: string): boolean {
  const isKeyFile = /(?:^|\/)\.env(?:\.(?!example$|sample$|template$)[^/]+)?$/.test(relativePath)
  return isKeyFile || relativePath === STATE_FILE || /^memory(?:\/|$)/.test(relativePath)
}

/** The status of a repository. In the core, its memory and keys are left out. */
export async function readWork(git: Git, isCore: boolean): Promise<GitStatus> {
  const status = await readStatus(git)
  return { ...status, files: status.files.filter(({ path }) => !isCore || !isPrivate(path)) }
}
