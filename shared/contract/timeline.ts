import { z } from 'zod'
import { tryOrNull } from '../errors'
import { Path } from '../models/basics'
import { Commit, DayActivity, TimelineEntry } from '../models/timeline'
import type { Calls } from './call'

/** Any folder of the project will do. Null means all projects. */
const project = Path.nullable().default(null)

const isTimeZone = (timeZone: string): boolean =>
  tryOrNull(() => new Intl.DateTimeFormat('en', { timeZone })) !== null

export const timelineCalls = {
  /** Newest first. With `after`, the entries nearest to it; else those nearest to `before`. */
  'timeline.page': {
    input: z.object({
      project,
      /** The viewer's, which decides where a day ends. */
      timeZone: z.string().refine(isTimeZone, 'Not a time zone').default('UTC'),
      before: z.string().optional(),
      after: z.string().optional(),
      limit: z.number().int().min(1).max(5000).default(100),
    }),
    output: z.object({
      entries: z.array(TimelineEntry),
      hasOlder: z.boolean(),
      hasNewer: z.boolean(),
    }),
  },
  /** Counts between each two neighbouring bounds, which rise: the viewer knows its own days. */
  'timeline.activity': {
    input: z.object({ project, bounds: z.array(z.iso.datetime({ offset: true })).max(400) }),
    output: z.array(DayActivity),
  },
  'commits.get': {
    input: z.object({ project: Path, sha: z.string().regex(/^[0-9a-f]{7,64}$/) }),
    output: Commit.extend({
      body: z.string(),
      /** Line counts are null for a binary file. */
      files: z.array(
        z.object({
          path: z.string(),
          added: z.number().nullable(),
          removed: z.number().nullable(),
        }),
      ),
    }),
  },
} as const satisfies Calls
