import type { Command } from 'commander'

/** Every command, in the order of the help. Each file describes its arguments and its action. */
export const COMMANDS: Record<string, () => Promise<{ define: (command: Command) => void }>> = {
  projects: () => import('./projects'),
  sessions: () => import('./sessions'),
  handoffs: () => import('./handoffs'),
  search: () => import('./search'),
  show: () => import('./show'),
  validate: () => import('./validate'),
  resume: () => import('./resume'),
  recover: () => import('./recover'),
  open: () => import('./open'),
  dismiss: () => import('./dismiss'),
  reopen: () => import('./reopen'),
  team: () => import('./team'),
  create: () => import('./create'),
  bundle: () => import('./bundle'),
  export: () => import('./export'),
  restore: () => import('./restore'),
  add: () => import('./add'),
  pin: () => import('./pin'),
  unpin: () => import('./pin'),
  forget: () => import('./forget'),
  serve: () => import('./serve'),
  scan: () => import('./scan'),
  settings: () => import('./settings'),
  doctor: () => import('./doctor'),
}
