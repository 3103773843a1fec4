export type ErrorCode =
  | 'bad-input'
  | 'not-found'
  | 'ambiguous'
  | 'unreadable'
  | 'unwritable'
  | 'refused'
  | 'conflict'
  | 'newer-format'
  | 'git'
  | 'unavailable'
  | 'internal'

/** A failure as data, since errors lose their fields when they cross a process boundary. */
export interface Failure {
  code: ErrorCode
  /** One line for a person, naming the file and the cause. */
  message: string
  path: string | null
}

export type Outcome<Value> = { ok: true; value: Value } | { ok: false; error: Failure }

export class BatonError extends Error {
  readonly code: ErrorCode
  readonly path: string | null

  constructor(code: ErrorCode, message: string, options: { path?: string; cause?: unknown } = {}) {
    super(message, { cause: options.cause })
    this.name = 'BatonError'
    this.code = code
    this.path = options.path ?? null
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function toFailure(error: unknown): Failure {
  if (error instanceof BatonError) {
    return { code: error.code, message: error.message, path: error.path }
  }
  return { code: 'internal', message: messageOf(error), path: null }
}

export async function toOutcome<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    return { ok: false, error: toFailure(error) }
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ok) return outcome.value
  const { code, message, path } = outcome.error
  throw new BatonError(code, message, path === null ? {} : { path })
}

/** Null if it throws, for where the cause makes no difference. */
export function tryOrNull<Value>(read: () => Value): Value | null {
  try {
    return read()
  } catch {
    return null
  }
}

export function failedOutcome(code: ErrorCode, message: string): Outcome<never> {
  return { ok: false, error: { code, message, path: null } }
}

/** Null if it fails as Baton foresees, as on a file that cannot be read. A bug is passed on. */
export function unlessItFails<Value>(read: () => Value): Value | null {
  try {
    return read()
  } catch (error) {
    if (error instanceof BatonError) return null
    throw error
  }
}
