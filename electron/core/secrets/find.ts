import type { Span } from '../../../shared/models/basics'
import { inArguments } from './arguments'
import { gather } from './captures'
import { inColumns } from './columns'
import { inFields } from './fields'
import { isWorthKnowing } from './known'
import { isLookupKey } from './lookup-keys'
import { privateKeys } from './private-keys'
import { inRecords } from './records'
import { vendorTokens } from './secretlint'
import { inSentences } from './sentences'
import { byShape } from './shapes'

const afterTellingWords = (text: string): Span[] =>
  [...inFields(text), ...inSentences(text)].filter((span) => !isLookupKey(text, span))

const FINDERS = [privateKeys, byShape, afterTellingWords, inColumns, inRecords, inArguments]
const MIN_TEXT_CHARS = 7
const MAX_VALUE_CHARS = 4000

/** The secrets that a text gives away by itself. They may overlap. */
export async function findSecrets(text: string): Promise<Span[]> {
  if (text.length < MIN_TEXT_CHARS) return []
  return gather(FINDERS, (find) => find(text)).concat(await vendorTokens(text))
}

/** The values that these texts give away, each once. */
export async function findSecretValues(texts: readonly string[]): Promise<string[]> {
  const values = new Set<string>()
  for (const text of texts) {
    if (text.length < MIN_TEXT_CHARS) continue
    const spans = await findSecrets(text)
    if (spans.length > 0) for (const value of valuesAt(text, spans)) values.add(value)
  }
  return [...values]
}

/** What to look for in other texts. Each line of a key counts, since a text may hold only some. */
export function valuesAt(text: string, spans: readonly Span[]): string[] {
  return spans
    .flatMap(({ start, end }) =>
      text.slice(start, end).split(/\s*(?:\n|\\n)(?:[-+]| *\d+[\t→])?\s*/),
    )
    .map((value) => value.slice(0, MAX_VALUE_CHARS))
    .filter(isWorthKnowing)
}
