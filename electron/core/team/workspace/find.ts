import { readdirSync } from 'node:fs'
import path from 'node:path'
import { BatonError, tryOrNull } from '../../../../shared/errors'
import type { Context } from '../../context'
import { locate } from '../../projects/locate'
import { realPathOrNull } from '../../system/canonical-path'
import { relativeInside, statOrNull } from '../../system/files'
import { CONFIG_FILE, isWorkspace, memoryOf, readConfig } from './config'
import { joinedWorkspaces } from './membership'

/** The workspace that a folder lies in, keeps its memory in, or manages it. */
export function workspaceAround(context: Context, given: string): string | null {
  const folder = realPathOrNull(given)
  if (folder === null)
    throw new BatonError('not-found', `${given} does not exist.`, { path: given })
  const { project } = locate(context, folder)
  // The main worktree goes first: a linked one has a copy of egregore.json, but is the same team.
  const inside = [project, ...withParents(folder)].find(isWorkspace)
  if (inside) return inside
  const candidates = new Set([...joinedWorkspaces(context), ...workspacesBeside(project)])
  return [...candidates].find((root) => holds(root, project)) ?? null
}

export function findWorkspace(context: Context, folder: string): string {
  const around = workspaceAround(context, folder)
  if (around) return around
  const core = withParents(folder).find((parent) => statOrNull(path.join(parent, CONFIG_FILE)))
  if (core) {
    const message = `${core} has no memory folder. Clone the team's memory repository to ${memoryOf(core)}.`
    throw new BatonError('not-found', message, { path: core })
  }
  const [only, ...others] = joinedWorkspaces(context)
  if (only && others.length === 0) return only
  if (only) {
    const message = `You are in several teams. Choose one with --workspace: ${[only, ...others].join(', ')}.`
    throw new BatonError('ambiguous', message)
  }
  const message = `${folder} belongs to no team. Run this in an Egregore workspace, or join one: baton team init REMOTE`
  throw new BatonError('not-found', message, { path: folder })
}

function withParents(folder: string): string[] {
  const parent = path.dirname(folder)
  return parent === folder ? [folder] : [folder, ...withParents(parent)]
}

function workspacesBeside(project: string): string[] {
  const parent = path.dirname(project)
  const names = tryOrNull(() => readdirSync(parent)) ?? []
  return names.map((name) => path.join(parent, name)).filter(isWorkspace)
}

function holds(root: string, project: string): boolean {
  if (relativeInside(realPathOrNull(memoryOf(root)) ?? root, project) !== null) return true
  if (path.dirname(root) !== path.dirname(project)) return false
  return readConfig(root, {}).repos.some(({ name }) => name === path.basename(project))
}
