import type { Warning } from '../../../../shared/models/basics'
import { tidyPath } from '../../system/canonical-path'

/** A file that may be a handoff. */
export interface FoundFile {
  path: string
  project: string | null
  worktree: string | null
  /** For a file in a dialect's own history folder, the handoff that it is a version of. */
  earlierVersionOf?: string | undefined
  /** The user named it, so it is shown even if it does not look like a handoff. */
  isChosen?: boolean
  /** It may be a link to anywhere. One that came with a repository must stay inside it. */
  isTrusted?: boolean
}

/** Says whether an entry of a folder, by its name, can matter. */
export type Interest = (name: string) => boolean

export interface Findings {
  files: Map<string, FoundFile>
  /** The folders that were looked in, with the project that each belongs to. */
  folders: { folder: string; project: string | null; matters: Interest }[]
  problems: Warning[]
}

export const noFindings = (): Findings => ({ files: new Map(), folders: [], problems: [] })

/** The first to find a file decides where it belongs. */
export function addFound({ files }: Findings, file: FoundFile): void {
  const path = tidyPath(file.path)
  const earlier = files.get(path)
  const isChosen = earlier?.isChosen === true || file.isChosen === true
  files.set(path, { ...file, ...earlier, path, isChosen })
}
