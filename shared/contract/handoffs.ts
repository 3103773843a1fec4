import { z } from 'zod'
import { HandoffId, Path } from '../models/basics'
import { DroppedItem, Handoff, HandoffContent, HandoffSummary } from '../models/handoff'
import { type Calls, Done } from './call'

const id = HandoffId

export const handoffCalls = {
  /** Newest first: the latest version of each file, or with `versions` every one. */
  'handoffs.list': {
    input: z.object({ project: Path.optional(), versions: z.boolean().default(false) }),
    output: z.array(HandoffSummary),
    effect: 'read',
  },
  'handoffs.get': { input: z.object({ id }), output: Handoff, effect: 'read' },
  /** Reads any file as a handoff. Needs no index. */
  'handoffs.readFile': { input: z.object({ path: Path }), output: HandoffContent, effect: 'read' },
  /** Every version of the same file, newest first. */
  'handoffs.versions': { input: z.object({ id }), output: z.array(HandoffSummary), effect: 'read' },
  'handoffs.compare': {
    input: z.object({ older: id, newer: id }),
    output: z.object({ older: z.string(), newer: z.string(), dropped: z.array(DroppedItem) }),
    effect: 'read',
  },
  /** Starts watching a file as a handoff, whatever its name. */
  'handoffs.add': { input: z.object({ path: Path }), output: HandoffSummary, effect: 'write' },
  /** Keeps a file that came without a path, as one dropped on a browser does. */
  'handoffs.import': {
    input: z.object({ name: Path, base64: z.base64(), project: Path.nullable().default(null) }),
    output: HandoffSummary,
    effect: 'write',
  },
  /** Writes the exact bytes of a version into a folder. Overwrites nothing. */
  'handoffs.export': {
    input: z.object({ id, folder: Path }),
    output: z.object({ paths: z.array(z.string()) }),
    effect: 'write',
  },
  /** Opens a file that the handoff cites (`src/a.ts:12`), or with null the handoff itself. */
  'handoffs.openInEditor': {
    input: z.object({ id, reference: z.string().nullable() }),
    output: Done,
    effect: 'write',
  },
} as const satisfies Calls
