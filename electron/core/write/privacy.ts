// A handoff may be committed, so it also loses mail addresses.
import type { Context } from '../context'
import type { SessionLog } from '../recover/log/steps'
import { HIDDEN, hideSecrets, mapStrings } from '../secrets'
import { knownSecrets } from '../sources/known-secrets'

/** Gives a copy of plain data without secrets and mail addresses. */
export type Hide = <Value>(value: Value) => Promise<Value>

const MAIL_ADDRESS =
  /(?<![\w.+:/\]-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}(?![\w:-]|\.\w)/gi
/** Accounts of no person, and file names such as `icon@2x.png`. */
const IMPERSONAL = /^(?:git|no-?reply)@|@(?:\dx\.|example\.)|\.(?:[jt]sx?|json|service|png|svg)$/i

const withoutAddresses = (text: string): string =>
  text.replace(MAIL_ADDRESS, (address) => (IMPERSONAL.test(address) ? address : HIDDEN))

/** For a file that is written in `folder`. It may carry over what any session there left. */
export async function hiderFor(
  context: Context,
  folder: string | null,
  log: SessionLog | null,
): Promise<Hide> {
  const known = [
    ...(await knownSecrets(context, { project: folder })),
    ...(log?.knownSecrets ?? []),
  ]
  return async (value) => mapStrings(await hideSecrets(value, known), withoutAddresses)
}
