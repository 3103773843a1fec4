import {
  type CallName,
  contract,
  type CoreCallName,
  coreContract,
  type HostCallName,
  type Output,
  parseCallName,
  type ParsedInput,
} from '../../shared/contract'
import { parseInput } from '../../shared/contract/parse-input'
import { type Outcome, toOutcome } from '../../shared/errors'

export type HostHandlers = {
  [Name in HostCallName]: (input: ParsedInput<Name>) => Output<Name> | Promise<Output<Name>>
}

export interface Answerers {
  host: HostHandlers
  /** The core checks its own input. */
  core: (name: CoreCallName, input: never) => Promise<unknown>
}

/** Answers what a page asks, trusting neither the name nor the input. */
export function answerCall(
  by: Answerers,
  name: unknown,
  input: unknown,
): Promise<Outcome<unknown>> {
  return toOutcome(async () => {
    const known = parseCallName(name)
    return isCoreCall(known) ? by.core(known, input as never) : answerAsHost(by.host, known, input)
  })
}

function isCoreCall(name: CallName): name is CoreCallName {
  return name in coreContract
}

function answerAsHost<Name extends HostCallName>(
  handlers: HostHandlers,
  name: Name,
  input: unknown,
): Output<Name> | Promise<Output<Name>> {
  return handlers[name](parseInput(name, input, contract[name].input))
}
