import { runTool } from '../tools/programs.ts'
import { agentForTests } from '../tools/test-agent.ts'

export async function run(args: string[]): Promise<void> {
  process.env['BATON_TEST_CLAUDE'] = await agentForTests('claude')
  process.env['BATON_TEST_CODEX'] = await agentForTests('codex')
  await runTool('vitest', ['run', '--config', 'vitest.agent.config.ts', ...args])
}
