import type { Command } from 'commander'

type Load = () => Promise<{ define: (command: Command) => void }>

function under(heading: string, commands: Record<string, Load>): Record<string, Load> {
  const headed =
    (load: Load): Load =>
    async () => {
      const { define } = await load()
      return { define: (command) => define(command.helpGroup(heading)) }
    }
  return Object.fromEntries(Object.entries(commands).map(([name, load]) => [name, headed(load)]))
}

/** Every command, in the order of the help. Each file describes its arguments and its action. */
export const COMMANDS: Record<string, Load> = {
  ...under('Find:', {
    status: () => import('./status'),
    projects: () => import('./projects'),
    sessions: () => import('./sessions'),
    handoffs: () => import('./handoffs'),
    search: () => import('./search'),
    show: () => import('./show'),
    why: () => import('./why'),
  }),
  ...under('Get back to work:', {
    resume: () => import('./resume'),
    recover: () => import('./recover'),
    validate: () => import('./validate'),
    open: () => import('./open'),
    reopen: () => import('./reopen'),
    dismiss: () => import('./dismiss'),
  }),
  ...under('Hand over:', {
    create: () => import('./create'),
    bundle: () => import('./bundle'),
    team: () => import('./team'),
  }),
  ...under('Keep and forget:', {
    add: () => import('./add'),
    pin: () => import('./pin'),
    unpin: () => import('./pin'),
    rename: () => import('./rename'),
    export: () => import('./export'),
    restore: () => import('./restore'),
    backup: () => import('./backup'),
    import: () => import('./import'),
    forget: () => import('./forget'),
  }),
  ...under('Run and set up:', {
    serve: () => import('./serve'),
    setup: () => import('./setup'),
    mcp: () => import('./mcp'),
    hook: () => import('./hook'),
    scan: () => import('./scan'),
    settings: () => import('./settings'),
    doctor: () => import('./doctor'),
  }),
}
