import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, onTestFinished } from 'vitest'
import { BATON, NODE_COMPILE_CACHE } from '../../scripts/tools/programs'
import { type Environment, environmentFor } from './environment'

/** The SDK's own client on `baton mcp`, closed when the test ends. */
export async function connectMcp(home: string, cwd: string, env: Environment = {}) {
  const client = new Client({ name: 'test', version: '1' })
  const server = { command: process.execPath, args: [BATON, 'mcp'], cwd }
  await client.connect(
    new StdioClientTransport({
      ...server,
      env: environmentFor(home, { NODE_COMPILE_CACHE, ...env }),
    }),
  )
  onTestFinished(() => client.close())

  /** Every result must be one text block that holds JSON. */
  async function call(name: string, input: Record<string, unknown> = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input })
    expect(content).toEqual([{ type: 'text', text: expect.any(String) }])
    const value = JSON.parse((content[0] as { text: string }).text)
    expect(isError ?? false).toBe('error' in value)
    return value
  }
  return { client, call }
}
