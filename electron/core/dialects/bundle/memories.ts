import type { Item } from '../../../../shared/models/handoff'
import { fieldsOf, findField, recordsOf } from '../document/fields'
import { bareHeading } from '../document/inline'
import type { HandoffDocument, Part } from '../document/model'
import { allParts, findPart } from '../document/outline'
import { itemsOf } from '../statements/items'

const DETAIL = /^\**(?:ID|Tags|Confidence|Code):|^\*\*(?:Created|Dependencies|Suggested Packages):/i

/**
 * The memories under a heading. A session file holds only the start of each, or none, so the
 * session's memory files complete them. Their items point at the session file's lines.
 */
export function memoriesOf(
  part: Part | undefined,
  sessionId: string,
  companions: () => HandoffDocument[],
): Item[] {
  if (!part) return []
  const stored = memoryFilesOf(sessionId, companions())
  const headed = part.parts
    .filter(({ key }) => key !== 'code')
    .map((memory) => {
      const id = findField(fieldsOf(memory), 'id')?.value ?? ''
      const text = contentOf(stored.get(id)) || proseOf(memory) || bareHeading(memory.heading)
      stored.delete(id)
      return { text, line: memory.line }
    })
  const listed = itemsOf({
    ...part,
    parts: [],
    blocks: part.blocks.filter(({ kind }) => kind === 'list'),
  })
  const objects = recordsOf(part).flatMap((row) => findField(row, 'content') ?? [])
  const whole = [...listed, ...objects.map(({ value, line }) => ({ text: value, line }))]
  const unlisted = [...stored.values()].map((file) => ({ text: contentOf(file), line: part.line }))
  return whole.length > 0 ? whole : [...headed, ...unlisted]
}

/** The session's memory files, by memory id. */
export function memoryFilesOf(sessionId: string, files: HandoffDocument[]): Map<string, Part> {
  const found = new Map<string, Part>()
  for (const { root } of files) {
    const fields = allParts(root).flatMap(fieldsOf)
    const id = findField(fields, 'memory id')?.value
    if (id && findPart(root, 'content') && findField(fields, 'session id')?.value === sessionId)
      found.set(id, root)
  }
  return found
}

const contentOf = (file: Part | undefined): string => proseOf(file && findPart(file, 'content'))

export function proseOf(part: Part | undefined): string {
  return (part?.blocks ?? [])
    .flatMap((block) =>
      block.kind === 'paragraph' ? block.lines : block.kind === 'list' ? block.entries : [],
    )
    .map(({ text }) => text)
    .filter((text) => !DETAIL.test(text))
    .join(' ')
}
