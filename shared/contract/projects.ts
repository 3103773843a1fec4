import { z } from 'zod'
import { Path } from '../models/basics'
import { NowRow } from '../models/now'
import { Project, WorkingState } from '../models/project'
import { type Calls, Done } from './call'

export const Forgotten = z.object({ sessions: z.number(), handoffs: z.number() })

export const projectCalls = {
  /** Pinned first, then hottest. */
  'projects.list': {
    input: z.object({
      /** The projects whose next step may be a session's task, for which its transcript is read. */
      tasks: z.enum(['none', 'hot', 'all']).default('none'),
    }),
    output: z.array(Project),
  },
  /** Recent and unfinished work. What needs the user comes first. */
  'projects.now': {
    input: z.object({
      /** At most this many idle rows. `moreCount` says how many were left out. */
      limit: z.number().int().min(0).optional(),
      /** Waits for git too. It adds no row, and moves none. */
      withGit: z.boolean().default(false),
    }),
    output: z.object({ rows: z.array(NowRow), moreCount: z.number() }),
  },
  'projects.workingState': {
    /** `branch` is the one whose unpushed commits are counted. */
    input: z.object({ worktree: Path, branch: z.string().nullable().default(null) }),
    output: WorkingState,
  },
  'projects.add': {
    input: z.object({ path: Path }),
    output: z.object({ project: z.string() }),
  },
  'projects.pin': {
    input: z.object({ path: Path, isPinned: z.boolean() }),
    output: Done,
  },
  /** Removes the project from mirror and archive, and excludes it. Its own files stay. */
  'projects.forget': {
    input: z.object({ path: Path }),
    output: Forgotten.extend({ project: z.string() }),
  },
} as const satisfies Calls
