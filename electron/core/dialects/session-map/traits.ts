import type { Traits } from '../traits'
import { SKILL_DRIFT } from './labels'

const BRANCH_TYPE = /^(?:feat|fix|refactor|docs|chore|perf|test|style|build|ci|revert)\/(?=.)/
const MAP_PATH = /(?:^|\/)\.(?:canon|claude)\/tasks\/session-[^/]+\.md$/i

export const isSessionMapPath = (path: string): boolean => MAP_PATH.test(path)

/** The file name of a branch's session map. Null stands for a detached HEAD. */
export function sessionMapName(branch: string | null): string {
  return `session-${branch?.replace(BRANCH_TYPE, '').replaceAll('/', '-') ?? 'latest'}.md`
}

export const sessionMapTraits: Traits = {
  caveat: "These are the last session's scratch notes: measure their counts and sizes afresh.",
  isDatedByFile: true,
  fileNameForBranch: sessionMapName,
  isOwnSource: (line) => line.startsWith(SKILL_DRIFT),
}
