import { withTilde } from '../../../shared/format/path'
import type { PromptSection } from '../../../shared/models/prompt'
import { DAY_MS } from '../../../shared/time'
import type { Workspace } from '../recover/workspace'
import { oneLine } from './quote'

export function section(
  id: string,
  heading: string | null,
  style: PromptSection['style'],
  one: string,
  many = `${one}s`,
): PromptSection {
  return { id, heading, style, noun: { one, many } }
}

export const shortSha = (sha: string): string => sha.slice(0, 7)

/** `~/code/api (main at 7c2e410)`. */
export function describePlace({ folder, status }: Workspace, home: string): string {
  const name = oneLine(withTilde(folder, home))
  if (status === null) return name
  const commit = status.head === null ? ', no commit yet' : ` at ${shortSha(status.head)}`
  return `${name} (${status.branch ?? 'detached HEAD'}${commit})`
}

const FRESH_DAYS = 14

/** An age in days, if it is great enough to mention. */
export function staleDays(atMs: number, nowMs: number): number | null {
  const days = Math.floor((nowMs - atMs) / DAY_MS)
  return days > FRESH_DAYS ? days : null
}
