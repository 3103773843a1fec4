import { type Command, InvalidArgumentError } from 'commander'
import { surroundings } from '../surroundings'

const HIGHEST_PORT = 65_535

export function define(command: Command): void {
  command
    .description('show the interface in a browser, for SSH, WSL and containers')
    .option('--port <number>', 'the port on 127.0.0.1 (default: any free one)', parsePort)
    .option('--demo', 'show sample data, and none of your own')
    .action(async ({ port = 0, demo = false }: { port?: number; demo?: boolean }) => {
      const { serve } = await import('../serve')
      const isJson = command.optsWithGlobals<{ json?: true }>().json ?? false
      await serve(surroundings('serve'), { port, isDemo: demo, isJson })
    })
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text)
  throw new InvalidArgumentError(`Expected a port from 0 to ${HIGHEST_PORT}.`)
}
