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
  },
  /** The handoff that a folder's work goes on from. Null if it has none that is indexed. */
  'handoffs.current': { input: z.object({ folder: Path }), output: HandoffSummary.nullable() },
  'handoffs.get': { input: z.object({ id }), output: Handoff },
  /** Reads any file as a handoff. Needs no index. */
  'handoffs.readFile': { input: z.object({ path: Path }), output: HandoffContent },
  /** Every version of the same file, newest first. One that the file returned to is repeated. */
  'handoffs.versions': { input: z.object({ id }), output: z.array(HandoffSummary) },
  'handoffs.compare': {
    input: z.object({ older: id, newer: id }),
    output: z.object({ older: z.string(), newer: z.string(), dropped: z.array(DroppedItem) }),
  },
  /** Starts watching a file as a handoff, whatever its name. */
  'handoffs.add': { input: z.object({ path: Path }), output: HandoffSummary },
  /** Keeps a file that came without a path, as one dropped on a browser does. */
  'handoffs.import': {
    input: z.object({ name: Path, base64: z.base64(), project: Path.nullable().default(null) }),
    output: HandoffSummary,
  },
  /** Writes the exact bytes of a version into a folder. Overwrites nothing. */
  'handoffs.export': {
    input: z.object({ id, folder: Path }),
    output: z.object({ paths: z.array(z.string()) }),
  },
  /** Opens a file that the handoff cites (`src/a.ts:12`), or with null the handoff itself. */
  'handoffs.openInEditor': {
    input: z.object({ id, reference: z.string().nullable() }),
    output: Done,
  },
} as const satisfies Calls
