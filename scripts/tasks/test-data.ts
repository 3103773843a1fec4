import { runTool } from '../tools/programs.ts'

export function run(args: string[]): Promise<void> {
  return runTool('vitest', ['run', '--config', 'vitest.data.config.ts', ...args])
}
