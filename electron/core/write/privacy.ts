// A handoff may be committed, so it hides more than a prompt does.
import path from 'node:path'
import { parseEnv } from 'node:util'
import { type SessionLog, stepsOfKind } from '../recover/log/steps'
import { HIDDEN } from '../secrets'
import { mapStrings, redactDeep } from '../secrets/deep'
import { namesIn, readSmallFile } from '../system/files'

/** Gives a copy of plain data without secrets, `.env` values and mail addresses. */
export type Hide = <Value>(value: Value) => Promise<Value>

const ENV_FILE = /^\.env(?:\.(?!example$|sample$|template$|dist$|defaults$)[\w.-]+)?$/
const SECRET_NAME = /secret|token|key|pass|pwd|credential|salt/i
const MIN_VALUE_CHARS = 8
const MAX_SEARCHED_CHARS = 200_000
const MAIL_ADDRESS =
  /(?<![\w.+:/\]-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}(?![\w:-]|\.\w)/gi
/** Accounts of no person, and file names such as `icon@2x.png`. */
const IMPERSONAL = /^(?:git|no-?reply)@|@(?:\dx\.|example\.)|\.(?:[jt]sx?|json|service|png|svg)$/i

/** What the user told the session is searched too, since it can give a bare value away. */
export function hiderFor(folders: readonly string[], log: SessionLog | null): Hide {
  const kept = [...new Set(folders)]
    .flatMap(envValuesIn)
    .sort((a, b) => b.value.length - a.value.length)
  const prompts = stepsOfKind(log?.steps ?? [], 'prompt').map(({ text }) => text)
  const said = prompts.join('\n\n').slice(-MAX_SEARCHED_CHARS)
  const withoutKept = (text: string): string =>
    kept.reduce(
      (rest, { value, place }) => rest.replaceAll(value, () => `${HIDDEN} (${place})`),
      text,
    )
  const withoutAddresses = (text: string): string =>
    text.replace(MAIL_ADDRESS, (address) => (IMPERSONAL.test(address) ? address : HIDDEN))
  return async (value) => {
    const [redacted] = await redactDeep([mapStrings(value, withoutKept), said])
    return mapStrings(redacted, withoutAddresses) as typeof value
  }
}

function envValuesIn(folder: string): { value: string; place: string }[] {
  return namesIn(folder)
    .filter((file) => ENV_FILE.test(file))
    .flatMap((file) =>
      Object.entries(parseEnv(readSmallFile(path.join(folder, file)) ?? '')).flatMap(
        ([name, value = '']) => {
          // A setting such as `production` is also an ordinary word.
          const isWord =
            /^\p{L}+$/u.test(value) && value.length < 2 * MIN_VALUE_CHARS && !SECRET_NAME.test(name)
          return value.length < MIN_VALUE_CHARS || isWord
            ? []
            : { value, place: `${name} in ${file}` }
        },
      ),
    )
}
