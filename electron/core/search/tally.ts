import type { DocumentId } from '../db/passages'

const slotFor = (id: DocumentId): number => (id < 0 ? -2 * id - 1 : 2 * id)

/**
 * An amount above zero for each of some documents. A common word is in thousands, and an array by
 * id is several times faster than a `Map` of that size.
 */
export class Tally {
  /** In the order in which they got an amount. */
  readonly ids: DocumentId[] = []
  private amounts = new Float64Array(0)

  /** Zero for a document that has none. */
  get(id: DocumentId): number {
    const slot = slotFor(id)
    return slot < this.amounts.length ? (this.amounts[slot] ?? 0) : 0
  }

  has(id: DocumentId): boolean {
    return this.get(id) > 0
  }

  add(id: DocumentId, amount: number): void {
    this.raise(id, this.get(id) + amount)
  }

  /** Two sources can tell of the same uses, so this keeps the higher amount. */
  raise(id: DocumentId, amount: number): void {
    const known = this.get(id)
    if (amount <= known) return
    if (known === 0) this.ids.push(id)
    const slot = slotFor(id)
    if (slot >= this.amounts.length) {
      const { amounts } = this
      this.amounts = new Float64Array(2 * slot + 1)
      this.amounts.set(amounts)
    }
    this.amounts[slot] = amount
  }

  /** The `count` with the highest amounts, highest first. Equal ones keep their order. */
  highest(count: number): DocumentId[] {
    const ordered = (ids: DocumentId[]): DocumentId[] =>
      ids.sort((a, b) => this.get(b) - this.get(a)).slice(0, count)
    let best: DocumentId[] = []
    let least = 0
    for (const id of this.ids) {
      if (this.get(id) <= least || best.push(id) < 2 * count) continue
      best = ordered(best)
      least = this.get(best.at(-1) ?? id)
    }
    return ordered(best)
  }
}
