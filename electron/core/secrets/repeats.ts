import type { Span } from '../../../shared/models/basics'

interface Branch {
  next: Map<string, Branch>
  /** A value that ends here, or whose first `INDEXED_CHARS` do. */
  value?: string
}

const MIN_CHARS = 6
const INDEXED_CHARS = 48
/** Default passwords that are also everyday words. Hiding each use would garble the text. */
const EVERYDAY =
  /^(?:postgres(?:ql)?|mariadb|mongodb|rabbitmq|elastic|grafana|keycloak|airflow|docker|ubuntu|vagrant|default|testing|develop(?:ment|er)?|localhost|database|invalid|123456)$/i

/** Finds these values again, in one pass over a text however many there are. */
export function repeatFinder(values: string[]): (text: string) => Span[] {
  const root: Branch = { next: new Map() }
  for (const value of new Set(values)) {
    if (value.length < MIN_CHARS || EVERYDAY.test(value)) continue
    let branch = root
    for (const unit of value.slice(0, INDEXED_CHARS).split('')) {
      const next = branch.next.get(unit) ?? { next: new Map() }
      branch.next.set(unit, next)
      branch = next
    }
    if (value.length > (branch.value?.length ?? 0)) branch.value = value
  }

  return (text) => {
    const spans: Span[] = []
    for (let start = 0; start < text.length; start++) {
      const end = endOfValueAt(root, text, start)
      if (end === null || isPartOfWord(text, start, end)) continue
      spans.push({ start, end })
      start = end - 1
    }
    return spans
  }
}

function endOfValueAt(root: Branch, text: string, start: number): number | null {
  let value: string | undefined
  let branch: Branch | undefined = root
  for (let at = start; branch; at++) {
    value = branch.value ?? value
    branch = branch.next.get(text.charAt(at))
  }
  if (value === undefined) return null
  // A long value counts as far as it goes, since a copy may have been cut.
  let length = 0
  while (length < value.length && value[length] === text[start + length]) length++
  return start + length
}

/** A plain word or number is a repeat only where it stands alone. */
function isPartOfWord(text: string, start: number, end: number): boolean {
  if (end - start >= INDEXED_CHARS || !/^(?:[A-Z]?[a-z]+|\d+)$/.test(text.slice(start, end))) {
    return false
  }
  return /[A-Za-z\d]/.test(text.charAt(start - 1) + text.charAt(end))
}
