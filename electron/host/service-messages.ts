import type { CoreCallName } from '../../shared/contract'
import type { Failure, Outcome } from '../../shared/errors'
import type { BatonEvent } from '../../shared/events'

export type ServiceRequest =
  | { type: 'call'; name: CoreCallName; input: unknown }
  | { type: 'set-demo'; isDemo: boolean }

export type ToService = { type: 'request'; id: number; request: ServiceRequest } | { type: 'stop' }

export type FromService =
  | { type: 'ready' }
  | { type: 'answer'; id: number; outcome: Outcome<unknown> }
  | { type: 'event'; event: BatonEvent; isDemo: boolean }
  /** Its last words before it exits. */
  | { type: 'failed'; failure: Failure }
