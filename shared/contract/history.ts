import { z } from 'zod'
import { Path, SessionId } from '../models/basics'
import { OutlineEntry, Why } from '../models/history'
import type { Calls } from './call'

export const historyCalls = {
  /** A session's requests in order. Those that were rewound are left out. */
  'history.outline': { input: z.object({ id: SessionId }), output: z.array(OutlineEntry) },
  /** Without a line, it is about the file's latest change. */
  'history.why': {
    input: z.object({
      target: z.union([
        z.object({
          file: Path,
          line: z.number().int().nonnegative().nullable().default(null),
          /** The project's, for a file outside git, where nothing marks it. */
          folder: Path.optional(),
        }),
        z.object({ folder: Path, sha: z.string().regex(/^[0-9a-f]{7,64}$/) }),
      ]),
    }),
    output: Why,
  },
} as const satisfies Calls
