import type { Span } from '../../../shared/models/basics'

export const HIDDEN = '[hidden]'

const RULES = [
  /:\/\/[^\s:/@]{1,100}:([^\s/@]{1,200})@/dg,
  /(?:password|secret|token|api_key)=([^\s'"]{6,200})/dgi,
  /password is (\S{0,100}\d\S{0,100}[^\s.,])/dgi,
]

/** Where the secrets are: sorted, and merged where they touch. */
export function findSecrets(text: string): Promise<Span[]> {
  const spans = RULES.flatMap((rule) => [...text.matchAll(rule)]).flatMap((match): Span[] => {
    const range = match.indices?.[1]
    return range && match[1] !== HIDDEN ? [{ start: range[0], end: range[1] }] : []
  })
  return Promise.resolve(merge(spans))
}

/** Replaces each secret with `[hidden]`. Lines keep their numbers. */
export async function redact(text: string): Promise<{ text: string; count: number }> {
  const spans = await findSecrets(text)
  let result = ''
  let from = 0
  for (const { start, end } of spans) {
    result += text.slice(from, start) + HIDDEN + text.slice(start, end).replace(/[^\r\n]+/g, '')
    from = end
  }
  return { text: result + text.slice(from), count: spans.length }
}

export async function redactAll(
  texts: readonly string[],
): Promise<{ texts: string[]; count: number }> {
  const results = await Promise.all(texts.map(redact))
  return {
    texts: results.map(({ text }) => text),
    count: results.reduce((sum, { count }) => sum + count, 0),
  }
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
