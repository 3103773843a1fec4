import { posix } from 'node:path'
import { belongsToHandoff } from '../../dialects/locations'
import { canonicalPath } from '../../system/canonical-path'
import { relativeInside } from '../../system/files'
import { findBase, type FoundBase } from '../base'
import type { Subject } from '../subject'
import { type Changes, changesSince } from './changes'
import { type History, historyOf } from './history'
import { type Past, reconstructPast, unknownPast } from './past'
import { indexPaths, type PathIndex } from './path-index'
import type { WorkingTree } from './working-tree'

/** A handoff's workspace, then and now. */
export interface Workspace {
  subject: Subject
  /** The handoff's path in the worktree, if it lies there. */
  ownPath: string | null
  tree: WorkingTree
  base: FoundBase
  /** From the commit that the handoff describes. Null without one. */
  changes: Changes | null
  past: Past
  history: History
  /** Over the paths of then and of now. */
  index: PathIndex
  /** This handoff and others of its kind, which are not part of the work. */
  isHandoff: (path: string) => boolean
}

/** Spares thousands of source files the full test for a handoff's name. */
const NOTE_FILE = /\.(?:md|markdown|txt|json)$/i

export async function openWorkspace(subject: Subject, tree: WorkingTree): Promise<Workspace> {
  const { repository, root } = tree
  const ownPath = relativeInside(root, canonicalPath(subject.path))
  const base = await findBase(subject, ownPath, tree)
  const { described } = base
  const history = historyOf(repository, {
    after: base.relation === 'missing' ? described : base.commit,
    upTo: described,
  })
  const [changes] = await Promise.all([
    repository && described !== null ? changesSince(described, tree, repository) : null,
    described === null ? null : history.since(),
  ])
  const past = changes
    ? await reconstructPast({ subject, base, tree, changes, history })
    : unknownPast(tree)
  const index = indexPaths(new Set([...tree.paths, ...past.changed]), {
    root,
    statedRoot: subject.content.statedProject,
    ownFolder: posix.dirname(ownPath ?? '.'),
  })
  const isHandoff = (path: string): boolean =>
    path === ownPath || (NOTE_FILE.test(path) && belongsToHandoff(path))
  return { subject, ownPath, tree, base, changes, past, history, index, isHandoff }
}
