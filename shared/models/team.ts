import { z } from 'zod'
import { Time } from './basics'

/** A file in `memory/people/`. */
export const Person = z.object({
  handle: z.string(),
  name: z.string(),
  /** The mail addresses that the file states, in lower case. */
  emails: z.array(z.string()),
})
export type Person = z.infer<typeof Person>

/** `local` has no graph and no direct messages. */
export const TeamMode = z.enum(['connected', 'local'])
export type TeamMode = z.infer<typeof TeamMode>

export const ConsentKind = z.enum([
  'fetch',
  'push',
  'graph',
  'notify',
  'publish',
  'pull-requests',
  'save-core',
  'auto-merge',
])
export type ConsentKind = z.infer<typeof ConsentKind>

/** Leave to do one thing, at one destination. It lapses when the destination changes. */
export const Consent = z.object({
  kind: ConsentKind,
  title: z.string(),
  state: z.enum(['on', 'off', 'lapsed']),
  /** What leaves the machine or changes on it. */
  effect: z.string(),
  /** Null where it cannot be done; `obstacle` then says why. */
  destination: z.string().nullable(),
  obstacle: z.string().nullable(),
})
export type Consent = z.infer<typeof Consent>

/** Servers that the user chose. Neither has a default. */
export const TeamServers = z.object({
  relayUrl: z.string().nullable(),
  botApiUrl: z.string().nullable(),
})
export type TeamServers = z.infer<typeof TeamServers>

export const TeamSummary = z.object({
  /** The folder that holds `egregore.json` and `memory/`. It names the team in every call. */
  workspace: z.string(),
  name: z.string(),
  /** Baton cloned it from a remote that the user typed. It has no core repository. */
  isOwnClone: z.boolean(),
})
export type TeamSummary = z.infer<typeof TeamSummary>

export const TeamDetail = TeamSummary.extend({
  mode: TeamMode,
  me: Person,
  people: z.array(Person),
  consents: z.array(Consent),
  servers: TeamServers,
  fetchedAt: Time.nullable(),
  /** Joining wrote the user's file in `people/`, and it has not been pushed yet. */
  isUnannounced: z.boolean(),
  /** Says who else has the user's name, and what to do if that is the user. */
  namesakeNote: z.string().nullable(),
})
export type TeamDetail = z.infer<typeof TeamDetail>

/** A row of Repo State. */
export const RepoState = z.object({
  repo: z.string(),
  branch: z.string(),
  pr: z.number().nullable(),
  base: z.string(),
})
export type RepoState = z.infer<typeof RepoState>

/** Where a repository stood when a handoff was written. */
export const RepoCommit = z.object({
  repo: z.string(),
  /** Null for a detached HEAD. */
  branch: z.string().nullable(),
  commit: z.string(),
  hasUncommitted: z.boolean(),
})
export type RepoCommit = z.infer<typeof RepoCommit>

export const Artifact = z.object({ title: z.string(), type: z.string(), path: z.string() })
export type Artifact = z.infer<typeof Artifact>

/** What the sent card and the receiver card show of a saved handoff. */
export const TeamCard = z.object({
  topic: z.string(),
  author: z.string(),
  /** `YYYY-MM-DD`. */
  date: z.string(),
  recipients: z.array(z.string()),
  project: z.string().nullable(),
  briefing: z.string(),
  repos: z.array(RepoState),
  commits: z.array(RepoCommit).default([]),
  openThreads: z.array(z.string()),
  nextSteps: z.array(z.string()).default([]),
  artifacts: z.array(Artifact),
  entryPoints: z.array(z.string()),
})
export type TeamCard = z.infer<typeof TeamCard>
