// What a session file and its memory files hold beyond the fields that all dialects share.
import type {
  Bundle,
  BundleDecision,
  BundleMemory,
  BundleThought,
} from '../../../../shared/models/bundle'
import { fieldsOf, findField } from '../document/fields'
import type { HandoffDocument, Part } from '../document/model'
import { allParts, findPart } from '../document/outline'
import { readDate } from '../values/dates'
import { memoryFilesOf, proseOf } from './memories'

export type StoredSession = Pick<
  Bundle,
  | 'session_id'
  | 'success_criteria'
  | 'summary'
  | 'codebase_context'
  | 'thoughts'
  | 'memories'
  | 'architecture_decisions'
> & {
  type: string
  createdAt: string | null
  counts: { thoughts: number; branches: number; packages: number }
}

export const DEFAULT_CONFIDENCE = 0.8

const valueIn = (part: Part | undefined, key: string): string =>
  (part && findField(allParts(part).flatMap(fieldsOf), key)?.value) ?? ''

function numberIn(part: Part | undefined, key: string): number | null {
  const value = Number.parseFloat(valueIn(part, key))
  return Number.isFinite(value) ? value : null
}

/** Null unless the document is a session file. Every thought and memory is in the result. */
export function readStoredSession(
  doc: HandoffDocument,
  companions: HandoffDocument[],
): StoredSession | null {
  const { root } = doc
  const id = valueIn(root, 'session id')
  if (doc.isJson || id === '' || !findPart(root, 'problem statement')) return null
  const prose = (key: string): string => proseOf(findPart(root, key))
  const records = (key: string): Part[] => findPart(root, key)?.parts ?? []
  const thoughts = records('thoughts').map(thoughtOf)
  const branches = new Set(thoughts.flatMap(({ branch_id }) => branch_id ?? []))
  const stated = (key: string): number | null => numberIn(findPart(root, 'analysis'), key)
  const listed = records('memories')
    .filter(({ key }) => key !== 'code')
    .map(listedMemoryOf)
  const filed = [...memoryFilesOf(id, companions)].map(([memoryId, file]) =>
    filedMemoryOf(memoryId, file),
  )
  return {
    session_id: id,
    type: valueIn(root, 'type') || 'general',
    createdAt: readDate(valueIn(root, 'created'), 1, [])?.writtenAt ?? null,
    success_criteria: prose('success criteria'),
    summary: prose('summary'),
    codebase_context: [prose('codebase context')].filter(Boolean),
    thoughts,
    memories: [...new Map([...listed, ...filed].map((memory) => [memory.id, memory])).values()],
    architecture_decisions: records('architecture decisions').map(decisionOf),
    counts: {
      thoughts: stated('total thoughts') ?? thoughts.length,
      branches: stated('total branches') ?? branches.size,
      packages: stated('total packages') ?? records('discovered packages').length,
    },
  }
}

const confidenceOf = (part: Part): number => numberIn(part, 'confidence') ?? DEFAULT_CONFIDENCE

const listOf = (text: string): string[] =>
  text
    .split(',')
    .map((one) => one.trim())
    .filter(Boolean)

function thoughtOf(part: Part): BundleThought {
  return {
    id: valueIn(part, 'id'),
    content: proseOf(part),
    confidence: confidenceOf(part),
    branch_id: /\(Branch: ([^()]+)\)/.exec(part.heading)?.[1] ?? null,
  }
}

function listedMemoryOf(part: Part): BundleMemory {
  return {
    id: valueIn(part, 'id'),
    content: proseOf(part) || part.heading,
    tags: listOf(valueIn(part, 'tags')),
    confidence: confidenceOf(part),
    code_snippet: '',
    language: '',
  }
}

function filedMemoryOf(id: string, file: Part): BundleMemory {
  const code = findPart(file, 'code snippet')?.blocks.find((block) => block.kind === 'code')
  const [tagLine] = findPart(file, 'tags')?.blocks ?? []
  return {
    id,
    content: proseOf(findPart(file, 'content')),
    tags: tagLine?.kind === 'paragraph' ? tagLine.lines.flatMap(({ text }) => listOf(text)) : [],
    confidence: confidenceOf(file),
    code_snippet: code?.text ?? '',
    language: code?.language ?? '',
  }
}

function decisionOf(part: Part): BundleDecision {
  return {
    id: valueIn(part, 'id'),
    decision_title: part.heading,
    context: valueIn(part, 'context'),
    options_considered: valueIn(part, 'options considered'),
    chosen_option: valueIn(part, 'chosen option'),
    rationale: valueIn(part, 'rationale'),
    consequences: valueIn(part, 'consequences'),
  }
}
