import { z } from 'zod'

/** The agent's own id for a session. As an input, a unique prefix is enough. */
export const SessionId = z.string().min(1).brand<'SessionId'>()
export type SessionId = z.infer<typeof SessionId>

/** Names one version of one handoff file. As an input, a unique prefix is enough. */
export const HandoffId = z.string().min(1).brand<'HandoffId'>()
export type HandoffId = z.infer<typeof HandoffId>

/** ISO 8601 with a zone. */
export const Time = z.string()

export const Path = z.string().min(1)

/** Something Baton could not read, or had to guess. */
export const Warning = z.object({ path: z.string(), message: z.string() })
export type Warning = z.infer<typeof Warning>

/** A range of UTF-16 code units, end excluded. */
export const Span = z.object({ start: z.number(), end: z.number() })
export type Span = z.infer<typeof Span>
