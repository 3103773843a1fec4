import type { ZodType } from 'zod'
import type { coreContract, CoreCallName } from './index'

export type SubjectOf<Name> = Name extends `${infer Subject}.${string}` ? Subject : never

type Loaders = {
  [Subject in SubjectOf<CoreCallName>]: () => Promise<
    Pick<typeof coreContract, Extract<CoreCallName, `${Subject}.${string}`>>
  >
}

/** Where the calls of each subject are. Building the whole contract would take a tenth of a command's time. */
const SUBJECTS: Loaders = {
  hooks: async () => (await import('./agents')).agentCalls,
  setup: async () => (await import('./agents')).agentCalls,
  bundles: async () => (await import('./bundles')).bundleCalls,
  checkpoints: async () => (await import('./bundles')).bundleCalls,
  doctor: async () => (await import('./doctor')).doctorCalls,
  endings: async () => (await import('./endings')).endingCalls,
  reboot: async () => (await import('./endings')).endingCalls,
  terminal: async () => (await import('./endings')).endingCalls,
  handoffs: async () => (await import('./handoffs')).handoffCalls,
  history: async () => (await import('./history')).historyCalls,
  archive: async () => (await import('./mirror')).mirrorCalls,
  mirror: async () => (await import('./mirror')).mirrorCalls,
  settings: async () => (await import('./mirror')).mirrorCalls,
  projects: async () => (await import('./projects')).projectCalls,
  prompts: async () => (await import('./prompts')).promptCalls,
  recovery: async () => (await import('./recovery')).recoveryCalls,
  search: async () => (await import('./search')).searchCalls,
  sessions: async () => (await import('./sessions')).sessionCalls,
  team: async () => (await import('./team')).teamCalls,
  teams: async () => (await import('./team')).teamCalls,
  commits: async () => (await import('./timeline')).timelineCalls,
  timeline: async () => (await import('./timeline')).timelineCalls,
  validation: async () => (await import('./validation')).validationCalls,
  digest: async () => (await import('./writing')).writingCalls,
  notes: async () => (await import('./writing')).writingCalls,
  writing: async () => (await import('./writing')).writingCalls,
}

export async function loadInputSchema(name: CoreCallName): Promise<ZodType> {
  const calls = await SUBJECTS[name.slice(0, name.indexOf('.')) as keyof Loaders]()
  return (calls as typeof coreContract)[name].input
}
