import path from 'node:path'
import { z } from 'zod'
import type { Input } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type {
  ConversationItem,
  ConversationPage,
  Excerpt,
} from '../../../shared/models/conversation'
import type { Origin, OutlineEntry } from '../../../shared/models/history'
import type { Session } from '../../../shared/models/session'
import { rewoundAround } from '../../../shared/rewound'
import { brief, fitting, Limit, Offset, pageOf, QUOTED, textPageOf } from '../answers'
import { type Desk, sessionNamed, sessionsHere } from '../desk'
import { Id, tool } from '../tool'

const MAX_ITEM_CHARS = 8000
const MAX_BUDGET_TOKENS = 4000
const EDITS_PER_PAGE = 30
const FILES_PER_REQUEST = 20

const Seq = z.int().min(0).optional()

const Reading = z.object({
  session_id: Id,
  after: Seq.describe('The next_after of the page before'),
  before: Seq.describe('The next_before of the page after'),
  around: Seq.describe('A seq from a search hit, the outline or why_changed'),
  from_end: z.boolean().default(false),
  subagent: Id.optional(),
  limit: Limit,
  max_chars: z.int().min(100).max(MAX_ITEM_CHARS).default(1000).describe('For each text'),
})

const summaryOf = (session: Session): object => ({
  session_id: session.id,
  title: brief(session.title),
  project: session.project,
  branch: session.branch,
  ended_at: session.endedAt,
  ending: session.ending,
  needs_recovery: session.needsRecovery,
})

const textOf = ({ text, omittedChars }: Excerpt): string =>
  omittedChars > 0 ? `${text} [${omittedChars} more characters]` : text

/** Scratch reasoning is not passed on. */
function shownItem(item: ConversationItem): { seq: number } & Record<string, unknown> {
  const { seq, kind, at } = item
  if (item.kind === 'thinking' || item.kind === 'compaction') return { seq, kind, at }
  if (item.kind !== 'tool') return { seq, kind, at, text: textOf(item.body) }
  return {
    seq,
    kind,
    at,
    tool: item.tool,
    summary: brief(item.summary),
    output: item.output && textOf(item.output),
    is_error: item.isError,
    subagent: item.subagent?.id,
  }
}

const shownRequest = (entry: OutlineEntry): object => ({
  number: entry.number,
  seq: entry.anchor.seq,
  at: entry.at,
  text: entry.text,
  additions: entry.additions.map(({ text }) => text),
  files: entry.files.slice(0, FILES_PER_REQUEST),
  file_count: entry.files.length,
  commits: entry.commits.map(({ sha, subject }) => ({ sha, subject: brief(subject) })),
  pull_requests: entry.pullRequests.map(({ url }) => url),
  failure: entry.failure && {
    command: brief(entry.failure.command),
    error: brief(entry.failure.error),
  },
  answer: entry.answer,
})

const shownOrigin = ({ session, request, follows, anchor, evidence }: Origin): object => ({
  ...summaryOf(session),
  request: request && { number: request.number, seq: request.anchor.seq, text: request.text },
  follows: follows?.text ?? null,
  ...anchor,
  evidence,
})

function positionOf(reading: z.infer<typeof Reading>): Input<'sessions.conversation'>['position'] {
  const { after, before, around } = reading
  if (after !== undefined) return { after }
  if (before !== undefined) return { before }
  if (around !== undefined) return { around }
  return reading.from_end ? 'end' : 'start'
}

async function likeliestToRecover(desk: Desk): Promise<Session> {
  await desk.refresh({ project: desk.folder })
  const session = await desk.call('sessions.toRecover', {
    folder: desk.folder,
    except: desk.session,
  })
  if (session) return session
  throw new BatonError('not-found', `No session has ended in ${desk.folder}.`)
}

export const sessionTools = {
  list_sessions: tool({
    description: "Lists a project's sessions, newest first, with how each ended.",
    input: z.object({
      project: z.string().min(1).optional().describe('Its path. Left out, this project'),
      offset: Offset,
      limit: Limit,
    }),
    writes: false,
    async run(desk, { project = desk.folder, ...page }) {
      const sessions = await sessionsHere({ ...desk, folder: project })
      return { ...QUOTED, ...pageOf(sessions.map(summaryOf), page) }
    },
  }),

  read_session: tool({
    description:
      "Reads part of a session's conversation, without the agent's thinking. The user took back what has is_rewound.",
    input: Reading,
    writes: false,
    async run(desk, reading) {
      const session = await sessionNamed(desk, reading.session_id)
      const position = positionOf(reading)
      const read = (limit: number): Promise<ConversationPage> =>
        desk.call('sessions.conversation', {
          id: session.id,
          subagent: reading.subagent,
          position,
          limit,
          maxChars: reading.max_chars,
        })
      const rewound = reading.subagent
        ? []
        : await desk.call('sessions.rewound', { id: session.id })
      const show = (item: ConversationItem): ReturnType<typeof shownItem> => ({
        ...shownItem(item),
        ...(rewoundAround(rewound, item.seq) && { is_rewound: true }),
      })
      // Asking for fewer keeps the page next to its position, whichever side that is on.
      let page = await read(reading.limit)
      let items = page.items.map(show)
      while (fitting(items).length < items.length) {
        page = await read(Math.ceil(items.length / 2))
        items = page.items.map(show)
      }
      return {
        ...QUOTED,
        ...summaryOf(session),
        items,
        next_before: page.hasEarlier ? items[0]?.seq : null,
        next_after: page.hasLater ? items.at(-1)?.seq : null,
      }
    },
  }),

  outline_session: tool({
    description:
      "Lists a session's requests in order, each with its files, commits, pull request and failure. Much shorter than read_session.",
    input: z.object({ session_id: Id, offset: Offset, limit: Limit.default(50) }),
    writes: false,
    async run(desk, { session_id: prefix, ...page }) {
      const session = await sessionNamed(desk, prefix)
      const requests = await desk.call('history.outline', { id: session.id })
      return { ...QUOTED, ...summaryOf(session), ...pageOf(requests.map(shownRequest), page) }
    },
  }),

  why_changed: tool({
    description:
      "Finds the session and request behind a line, a file's latest change or a commit, with the evidence. No origins means that none is known.",
    input: z.object({
      file: z.string().min(1).optional(),
      line: z.int().min(1).optional(),
      commit: z.string().min(1).optional().describe('Its id, in place of a file'),
    }),
    writes: false,
    async run(desk, { file, line, commit: sha }) {
      const { folder } = desk
      const asked = file && !sha ? { file: path.resolve(folder, file), line, folder } : null
      const target = asked ?? (sha && !file && !line ? { folder, sha } : null)
      if (!target) throw new BatonError('bad-input', 'Give either a file or a commit.')
      await desk.refresh({ project: asked ? path.dirname(asked.file) : folder })
      const { origins, commit } = await desk.call('history.why', { target })
      return { ...QUOTED, commit, origins: origins.map(shownOrigin) }
    },
  }),

  recover_session: tool({
    description:
      "Tells where a session left off: its goal, the user's instructions, open tasks, and which of its edits are on disk.",
    input: z.object({
      session_id: Id.optional().describe('Left out, the one in this project that needs it most'),
      budget: z.int().min(100).max(MAX_BUDGET_TOKENS).default(1000).describe('Tokens of prompt'),
      as_of: z.int().min(1).optional().describe('As it stood after this request of its outline'),
      offset: Offset.describe('The edits.next_offset of the page before'),
    }),
    writes: false,
    async run(desk, { session_id: prefix, budget, as_of: asOf, offset }) {
      const session = await (prefix ? sessionNamed(desk, prefix) : likeliestToRecover(desk))
      const recovery = await desk.call('recovery.get', { id: session.id, budget, asOf })
      const edits = recovery.edits.map(({ path, verdict, detail }) => ({ path, verdict, detail }))
      return {
        ...QUOTED,
        ...summaryOf(session),
        ending_detail: recovery.endingDetail,
        prompt: textPageOf(recovery.prompt, 0).text,
        edits: pageOf(edits, { offset, limit: EDITS_PER_PAGE }),
      }
    },
  }),
}
