/** The stages of `npm test`. */
import type { Tool } from './programs.ts'
import { SOURCE_FOLDERS } from './build.ts'
import { BROWSER, DESKTOP, GIT, type Needs } from './system-packages.ts'

export interface Stage {
  tool: Tool
  args: string[]
  /** What it covers, unless the command line names something else. */
  targets?: string[]
  needs?: Needs
  needsBuild?: boolean
  needsElectron?: boolean
}

export const END_TO_END: Stage = {
  tool: 'playwright',
  args: ['test', '--project=e2e'],
  needs: { ...GIT, ...BROWSER, ...DESKTOP },
  needsBuild: true,
  needsElectron: true,
}

/** Slowest first, so that the short ones fill the gaps. */
export const STAGES: Record<string, Stage> = {
  e2e: END_TO_END,
  integration: {
    tool: 'vitest',
    args: ['run', '--project=integration'],
    needs: GIT,
    needsBuild: true,
  },
  unit: { tool: 'vitest', args: ['run', '--project=unit'], needs: GIT },
  lint: { tool: 'oxlint', args: [], targets: ['.'] },
  // Each further checker works out the shared types again, on cores that other stages could use.
  types: { tool: 'tsc', args: ['--build', '--checkers', '1'] },
  format: { tool: 'oxfmt', args: ['--check'], targets: ['.'] },
  layers: { tool: 'depcruise', args: [], targets: SOURCE_FOLDERS },
}
