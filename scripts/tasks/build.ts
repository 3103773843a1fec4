import { runTool } from '../tools/programs.ts'

export function run(args: string[] = []): Promise<void> {
  // Stdout stays free for what runs next, such as the address that `baton serve` prints.
  return runTool('vite', ['build', '--logLevel', 'warn', ...args], { stdio: ['ignore', 2, 2] })
}
