import type { CoreCallName } from '../../../shared/contract'
import type { Handler, Handlers } from './handler'

type SubjectOf<Name> = Name extends `${infer Subject}.${string}` ? Subject : never

type Loaders = {
  [Subject in SubjectOf<CoreCallName>]: () => Promise<{
    handlers: Pick<Handlers, Extract<CoreCallName, `${Subject}.${string}`>>
  }>
}

/**
 * Where the handlers of each subject are. The type demands one for every call of the contract.
 * A subject loads on first use, so that a command pays only for what it needs.
 */
const SUBJECTS: Loaders = {
  mirror: () => import('./mirror'),
  archive: () => import('./mirror'),
  settings: () => import('./settings'),
  doctor: () => import('./doctor'),
  hooks: () => import('./hooks'),
  setup: () => import('./setup'),
  projects: () => import('./projects'),
  timeline: () => import('./timeline'),
  commits: () => import('./timeline'),
  history: () => import('./history'),
  sessions: () => import('./sessions'),
  endings: () => import('./endings'),
  terminal: () => import('./endings'),
  reboot: () => import('./endings'),
  handoffs: () => import('./handoffs'),
  search: () => import('./search'),
  prompts: () => import('./prompts'),
  teams: () => import('./projects'),
  team: () => import('./team'),
  validation: () => import('./validation'),
  recovery: () => import('./recovery'),
  writing: () => import('./writing'),
  digest: () => import('./writing'),
  notes: () => import('./writing'),
  bundles: () => import('./bundles'),
  checkpoints: () => import('./bundles'),
}

export async function handlerOf<Name extends CoreCallName>(name: Name): Promise<Handler<Name>> {
  const { handlers } = await SUBJECTS[name.slice(0, name.indexOf('.')) as keyof Loaders]()
  return (handlers as Handlers)[name]
}
