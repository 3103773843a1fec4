import type { z } from 'zod'
import { BatonError, type Outcome } from '../errors'
import type { BatonEvent } from '../events'
import { agentCalls } from './agents'
import { bundleCalls } from './bundles'
import { doctorCalls } from './doctor'
import { endingCalls } from './endings'
import { handoffCalls } from './handoffs'
import { historyCalls } from './history'
import { hostCalls } from './host'
import { mirrorCalls } from './mirror'
import { projectCalls } from './projects'
import { promptCalls } from './prompts'
import { recoveryCalls } from './recovery'
import { searchCalls } from './search'
import { sessionCalls } from './sessions'
import { teamCalls } from './team'
import { timelineCalls } from './timeline'
import { validationCalls } from './validation'
import { writingCalls } from './writing'

/** Everything the core can do. Every front end goes through these calls. */
export const coreContract = {
  ...mirrorCalls,
  ...doctorCalls,
  ...agentCalls,
  ...projectCalls,
  ...timelineCalls,
  ...historyCalls,
  ...sessionCalls,
  ...endingCalls,
  ...handoffCalls,
  ...searchCalls,
  ...promptCalls,
  ...teamCalls,
  ...validationCalls,
  ...recoveryCalls,
  ...writingCalls,
  ...bundleCalls,
}

export const contract = { ...coreContract, ...hostCalls }

export type CoreCallName = keyof typeof coreContract
export type HostCallName = keyof typeof hostCalls
export type CallName = keyof typeof contract

export function parseCallName(name: unknown): CallName {
  if (typeof name === 'string' && Object.hasOwn(contract, name)) return name as CallName
  throw new BatonError('bad-input', `There is no call named ${JSON.stringify(name)}.`)
}

/** What a caller passes. */
export type Input<Name extends CallName> = z.input<(typeof contract)[Name]['input']>
/** What a handler receives, defaults filled in. */
export type ParsedInput<Name extends CallName> = z.output<(typeof contract)[Name]['input']>
export type Output<Name extends CallName> = z.output<(typeof contract)[Name]['output']>

export type Caller<Names extends CallName> = <Name extends Names>(
  name: Name,
  input: Input<Name>,
) => Promise<Output<Name>>

/** What the preload exposes as `window.baton`, and what a browser page builds over HTTP. */
export interface Bridge {
  call: <Name extends CallName>(name: Name, input: Input<Name>) => Promise<Outcome<Output<Name>>>
  subscribe: (listener: (event: BatonEvent) => void) => () => void
}
