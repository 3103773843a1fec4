import type { CoreCallName, Output, ParsedInput } from '../../../shared/contract'
import type { Context } from '../context'

/** A call whose output is only null has nothing to return. */
export type Handler<Name extends CoreCallName> = (
  context: Context,
  input: ParsedInput<Name>,
) => Output<Name> extends null ? Promise<void> : Output<Name> | Promise<Output<Name>>

export type Handlers = { [Name in CoreCallName]: Handler<Name> }

/** What a file of handlers exports: `export const handlers = { … } satisfies SomeHandlers`. */
export type SomeHandlers = Partial<Handlers>
