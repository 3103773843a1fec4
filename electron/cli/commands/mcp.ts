import type { Command } from 'commander'
import { surroundings } from '../surroundings'

export function define(command: Command): void {
  command.description("serve Baton's tools to an agent over stdio").action(async () => {
    const { serveTools } = await import('../../mcp')
    await serveTools(surroundings('mcp'), {
      folder: process.env['CLAUDE_PROJECT_DIR'] || process.cwd(),
      session: process.env['CLAUDE_CODE_SESSION_ID'] || null,
    })
  })
}
