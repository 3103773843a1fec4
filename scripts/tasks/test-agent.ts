import { runTool } from '../tools/programs.ts'
import { agentForTests } from '../tools/test-agent.ts'

export async function run(args: string[]): Promise<void> {
  process.env['BATON_TEST_AGENT'] = await agentForTests()
  await runTool('vitest', ['run', '--config', 'vitest.agent.config.ts', ...args])
}
