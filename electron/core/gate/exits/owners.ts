import type { CoreCallName, Output, ParsedInput } from '../../../../shared/contract'
import type { HandoffSummary } from '../../../../shared/models/handoff'
import type { Session } from '../../../../shared/models/session'
import type { Whose } from '../../sources/known-secrets'

/** A part of an answer that has an owner of its own. */
export type Row = [part: object, owner: Whose]

export interface Exit<Name extends CoreCallName> {
  /** Whose text the whole answer is, and an error too. */
  whose?: (input: ParsedInput<Name>) => Whose
  rows?: (answer: Output<Name>) => Row[]
  /** True lets the answer out as it is. */
  isExact?: (input: ParsedInput<Name>) => boolean
}

/** The exits of every call of these subjects. */
export type Exits<Subject extends string = string> = {
  [Name in Extract<CoreCallName, `${Subject}.${string}`>]: Exit<Name>
}

/** No session's or project's text. What looks like a secret is still hidden. */
export const NOBODY = {}
/** The user's own settings, which are edited and sent back. */
export const EXACT = { isExact: () => true }

interface Target {
  session?: string | null | undefined
  handoff?: string | null | undefined
  folder?: string | undefined
  file?: string
  against?: string | undefined
}

export const targetOwner = ({ session, handoff, folder, file, against }: Target): Whose => ({
  session,
  handoff,
  project: against ?? folder ?? file,
})

export const SESSION = { whose: ({ id }: { id: string }): Whose => ({ session: id }) }
export const HANDOFF = { whose: ({ id }: { id: string }): Whose => ({ handoff: id }) }
export const FILE = { whose: ({ path }: { path: string }): Whose => ({ project: path }) }
export const INPUT = { whose: targetOwner }
export const TARGET = { whose: ({ target }: { target: Target }): Whose => targetOwner(target) }
export const SOURCE = { whose: ({ source }: { source: Target }): Whose => targetOwner(source) }
/** An agent waits for a hook, so the project's other sessions are not read. */
export const HOOK = {
  whose: ({ session, folder }: { session: string | null; folder: string }): Whose => ({
    session,
    folder,
  }),
}

export const sessionRow = (session: Session): Row => [session, { session: session.id }]
export const handoffRow = (handoff: HandoffSummary): Row => [handoff, { handoff: handoff.id }]
export const SESSIONS = { rows: (sessions: Session[]): Row[] => sessions.map(sessionRow) }
export const HANDOFFS = { rows: (handoffs: HandoffSummary[]): Row[] => handoffs.map(handoffRow) }
export const ONE_HANDOFF = {
  rows: (handoff: HandoffSummary | null): Row[] => (handoff ? [handoffRow(handoff)] : []),
}
