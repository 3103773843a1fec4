import { z } from 'zod'
import type { Input } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type {
  ConversationItem,
  ConversationPage,
  Excerpt,
} from '../../../shared/models/conversation'
import type { Session } from '../../../shared/models/session'
import { brief, fitting, Limit, Offset, pageOf, QUOTED, textPageOf } from '../answers'
import { type Desk, sessionNamed, sessionsHere } from '../desk'
import { Id, tool } from '../tool'

const MAX_ITEM_CHARS = 8000
const MAX_BUDGET_TOKENS = 4000
const EDITS_PER_PAGE = 30

const Seq = z.int().min(0).optional()

const Reading = z.object({
  session_id: Id,
  after: Seq.describe('The next_after of the page before'),
  before: Seq.describe('The next_before of the page after'),
  around: Seq.describe('From a search hit'),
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
    description: "Reads part of a session's conversation, without the agent's thinking.",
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
      // Asking for fewer keeps the page next to its position, whichever side that is on.
      let page = await read(reading.limit)
      let items = page.items.map(shownItem)
      while (fitting(items).length < items.length) {
        page = await read(Math.ceil(items.length / 2))
        items = page.items.map(shownItem)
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

  recover_session: tool({
    description:
      "Tells where a session left off: its goal, the user's instructions, open tasks, and which of its edits are on disk.",
    input: z.object({
      session_id: Id.optional().describe('Left out, the one in this project that needs it most'),
      budget: z.int().min(100).max(MAX_BUDGET_TOKENS).default(1000).describe('Tokens of prompt'),
      offset: Offset.describe('The edits.next_offset of the page before'),
    }),
    writes: false,
    async run(desk, { session_id: prefix, budget, offset }) {
      const session = await (prefix ? sessionNamed(desk, prefix) : likeliestToRecover(desk))
      const recovery = await desk.call('recovery.get', { id: session.id, budget })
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
