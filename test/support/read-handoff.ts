import { readFileSync } from 'node:fs'
import { readHandoff } from '../../electron/core/dialects'
import type { DialectId, Item } from '../../shared/models/handoff'

/** Reads a handoff that must not be refused. Companions are given by their text. */
export function read(source: string | Uint8Array, path = 'HANDOFF.md', companions: string[] = []) {
  const reading = readHandoff({
    path,
    bytes: Buffer.from(source),
    companions: companions.map((text, at) => ({ path: `${at}.md`, bytes: Buffer.from(text) })),
  })
  if (reading.kind === 'refused') throw new Error(reading.reason)
  return { ...reading.content, text: reading.text, notHandoff: reading.notHandoff }
}

export const texts = (items: Item[]) => items.map(({ text }) => text)

/** A clean file of a dialect. */
export const fixture = (dialect: DialectId) =>
  readFileSync(new URL(`../fixtures/dialects/${dialect}.md`, import.meta.url), 'utf8')
