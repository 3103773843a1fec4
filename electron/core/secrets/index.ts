import type { Span } from '../../../shared/models/basics'
import { inCommands } from './commands'
import { inFields } from './fields'
import { privateKeys } from './private-keys'
import { repeatFinder } from './repeats'
import { vendorTokens } from './secretlint'
import { inSentences } from './sentences'
import { byShape } from './shapes'

export const HIDDEN = '[hidden]'

const FINDERS = [privateKeys, byShape, inFields, inCommands, inSentences]

/** Where the secrets are: sorted, and merged where they touch. */
export async function findSecrets(text: string): Promise<Span[]> {
  const [spans = []] = await findInAll([text])
  return spans
}

/** Replaces each secret with `[hidden]`. Lines keep their numbers. */
export async function redact(text: string): Promise<{ text: string; count: number }> {
  const spans = await findSecrets(text)
  return { text: hide(text, spans), count: spans.length }
}

/** A value that one text gives away as a secret is hidden in the others too. */
export async function redactAll(
  texts: readonly string[],
): Promise<{ texts: string[]; count: number }> {
  const found = await findInAll(texts)
  return {
    texts: texts.map((text, index) => hide(text, found[index] ?? [])),
    count: found.reduce((sum, spans) => sum + spans.length, 0),
  }
}

async function findInAll(texts: readonly string[]): Promise<Span[][]> {
  const found: { text: string; spans: Span[] }[] = []
  for (const text of texts) {
    const spans = FINDERS.flatMap((find) => find(text)).concat(await vendorTokens(text))
    found.push({ text, spans: merge(spans) })
  }
  const values = found.flatMap(({ text, spans }) =>
    spans.map(({ start, end }) => text.slice(start, end)),
  )
  if (values.length === 0) return texts.map(() => [])
  const findRepeats = repeatFinder(values)
  return found.map(({ text, spans }) => merge(spans.concat(findRepeats(text))))
}

function hide(text: string, spans: Span[]): string {
  let result = ''
  let from = 0
  for (const { start, end } of spans) {
    result += text.slice(from, start) + HIDDEN + text.slice(start, end).replace(/[^\r\n]+/g, '')
    from = end
  }
  return result + text.slice(from)
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = []
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else merged.push({ start, end })
  }
  return merged
}
