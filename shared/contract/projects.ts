import { z } from 'zod'
import { Path } from '../models/basics'
import { Project, WorkingState } from '../models/project'
import { type Calls, Done, Nothing } from './call'

export const Forgotten = z.object({ sessions: z.number(), handoffs: z.number() })

export const projectCalls = {
  /** Pinned first, then hottest. */
  'projects.list': { input: Nothing, output: z.array(Project) },
  'projects.workingState': {
    input: z.object({ worktree: Path }),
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
