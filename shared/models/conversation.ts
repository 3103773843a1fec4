import { z } from 'zod'
import { Time } from './basics'

/** A place in a session: an item of its own conversation (`subagent` null) or of a subagent's. */
export const Anchor = z.object({ subagent: z.string().nullable(), seq: z.number().int() })
export type Anchor = z.infer<typeof Anchor>

/** Text that may have been cut for paging. `sessions.item` returns more of it. */
export const Excerpt = z.object({ text: z.string(), omittedChars: z.number() })
export type Excerpt = z.infer<typeof Excerpt>

const FileEdit = z.object({
  path: z.string(),
  /** Null for a file written whole. */
  before: Excerpt.nullable(),
  after: Excerpt,
  isDeleted: z.boolean(),
  movedFrom: z.string().nullable(),
})
export type FileEdit = z.infer<typeof FileEdit>

export const Subagent = z.object({ id: z.string(), title: z.string().nullable() })
export type Subagent = z.infer<typeof Subagent>

export const NoticeTopic = z.enum([
  'interrupt',
  'command',
  'shell',
  'task',
  'context',
  'brief',
  'plan',
  'summary',
  'error',
  'unavailable',
])
export type NoticeTopic = z.infer<typeof NoticeTopic>

const place = {
  /** Grows through the conversation, with gaps. */
  seq: z.number(),
  at: Time.nullable(),
  /** Older agents wrote a subagent's records among the session's own. */
  isInlineSubagent: z.boolean(),
}

export const ConversationItem = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('prompt'), ...place, body: Excerpt, imageCount: z.number() }),
  z.object({ kind: z.literal('reply'), ...place, body: Excerpt }),
  z.object({ kind: z.literal('thinking'), ...place, body: Excerpt }),
  z.object({
    kind: z.literal('tool'),
    ...place,
    tool: z.string(),
    /** One line: the command, the path or the pattern. */
    summary: z.string(),
    /** The whole command, a plan, a checklist, or the other arguments as JSON. Null when `edits` says it all. */
    input: Excerpt.extend({ format: z.enum(['shell', 'markdown', 'json']) }).nullable(),
    edits: z.array(FileEdit),
    /** Null when no result was recorded. */
    output: Excerpt.nullable(),
    isError: z.boolean(),
    /** Why the call did not run to its end, where that was no fault of its own. */
    stop: z.enum(['refused', 'skipped', 'cut-off']).nullable(),
    /** The subagent that this call started, where it has a conversation of its own. */
    subagent: Subagent.nullable(),
  }),
  z.object({ kind: z.literal('compaction'), ...place, trigger: z.string().nullable() }),
  z.object({ kind: z.literal('notice'), ...place, topic: NoticeTopic, body: Excerpt }),
])
export type ConversationItem = z.infer<typeof ConversationItem>

export type ToolItem = Extract<ConversationItem, { kind: 'tool' }>

/** Items that the user took back, by rewinding to before the first of them. */
export const Rewound = z.object({ fromSeq: z.number(), beforeSeq: z.number() })
export type Rewound = z.infer<typeof Rewound>

export const ConversationPage = z.object({
  items: z.array(ConversationItem),
  hasEarlier: z.boolean(),
  hasLater: z.boolean(),
})
export type ConversationPage = z.infer<typeof ConversationPage>
