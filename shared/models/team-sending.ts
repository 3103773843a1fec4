import { z } from 'zod'
import { Artifact, Person, RepoState, TeamCard, TeamMode } from './team'

const Texts = z.array(z.string()).default([])

/** What the author writes. Baton adds the date, the author, Repo State and the artifacts. */
export const TeamDraft = z.object({
  /** May end in `to NAME` or `for NAME`, unless `recipient` is given. */
  topic: z.string(),
  /** A handle or a display name. `self` and the empty text are nobody. */
  recipient: z.string().nullable().default(null),
  briefing: z.string(),
  decisions: Texts,
  currentState: z.string().default(''),
  openThreads: Texts,
  nextSteps: Texts,
  entryPoints: Texts,
})
export type TeamDraft = z.output<typeof TeamDraft>

/** What sending a draft would write. */
export const SendPreview = z.object({
  /** From `memory/`. */
  file: z.string(),
  text: z.string(),
  recipient: Person.nullable(),
  /** A name that was given, and is nobody's in `people/`. */
  unknownName: z.string().nullable(),
  repos: z.array(RepoState),
  notes: z.array(z.string()),
})
export type SendPreview = z.infer<typeof SendPreview>

const Neighbours = z.array(z.record(z.string(), z.unknown()))

export const Subgraph = z.object({
  implementsHandoff: Neighbours,
  implementedBy: Neighbours,
  continues: Neighbours,
  quests: Neighbours,
  artifacts: Neighbours,
  prs: Neighbours,
})
export type Subgraph = z.infer<typeof Subgraph>

/** Egregore's own result, field for field. */
export const SendResult = z.object({
  mode: TeamMode,
  /** From `memory/`. */
  file: z.string(),
  absFile: z.string(),
  sessionId: z.string(),
  resolved: z.number(),
  graphStatus: z.enum(['ok', 'offline', 'skipped']),
  memoryStatus: z.enum(['ok', 'failed', 'skipped (--no-push)']),
  notifyStatus: z.enum(['sent', 'failed', 'skipped', 'unknown']),
  artifactUrl: z.string().nullable(),
  recipient: z.string().nullable(),
  topic: z.string(),
  author: z.string(),
  subgraph: Subgraph.nullable(),
  artifacts: z.array(Artifact),
})
export type SendResult = z.infer<typeof SendResult>

/** What went wrong, with the last lines that git or the server said. */
export const Trouble = z.object({ message: z.string(), lines: z.array(z.string()) })
export type Trouble = z.infer<typeof Trouble>

/** A saved handoff, and how far it has got. */
export const Sent = z.object({
  /** Stays the same if a teammate's file forces a new name. */
  id: z.string(),
  workspace: z.string(),
  result: SendResult,
  card: TeamCard,
  /** `saved · pushed · bo notified`. */
  status: z.string(),
  /**
   * `unsent`: it is not pushed, a step failed, or its notice awaits approval. `dismissed`: it was
   * taken back before its push.
   */
  state: z.enum(['sending', 'unsent', 'dismissed', 'sent']),
  warnings: z.array(Trouble),
  /** For the card's footer. */
  notes: z.array(z.string()),
  /** The gateway sends this text only once the user has approved it. */
  noticeToApprove: z.string().nullable(),
  /** What was done after the card: the core repository and its pull request. */
  afterwards: z.array(z.string()),
  /** One line that suggests a reflection. */
  suggestion: z.string().nullable(),
  /** Egregore's command for a local view. */
  viewCommand: z.string(),
  logPath: z.string(),
})
export type Sent = z.infer<typeof Sent>
