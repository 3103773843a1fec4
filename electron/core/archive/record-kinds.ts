// Every kind of record in the archive. The names and shapes are a stored format: a field can be added,
// with a default or as optional, and nothing else may change without a migration.
import { z } from 'zod'
import { Checkpoint } from '../../../shared/models/bundle'
import { Settings } from '../../../shared/models/settings'
import { ConsentKind, TeamCard, TeamServers } from '../../../shared/models/team'
import { TriageStatus } from '../../../shared/models/team-inbox'
import { Subgraph, Trouble } from '../../../shared/models/team-sending'
import { HandoffDraft } from '../../../shared/models/writing'
import { defineRecords, type Stored } from './records'

const Text = z.string()
const Texts = z.array(Text)
const TextOrNull = Text.nullable()
const NumberOrNull = z.number().nullable()
const Mark = z.literal(true)

// Settings and forgetting

/** Stands in for a broken file, so that a typo does not lift exclusions or turn copies back on. */
export const savedSettings = defineRecords('saved-settings', () => Settings.partial())

/** By session: where and when it ran. The mark keeps it out, although the agent's own file remains. */
export const forgetMarks = defineRecords('forgotten-session', () =>
  z.object({ cwd: TextOrNull, startedMs: NumberOrNull, endedMs: NumberOrNull }),
)
export type SessionSpan = Stored<typeof forgetMarks>

/** By a random key. A scrub is the long part of forgetting, and so the likeliest to be interrupted. */
export const owedScrubs = defineRecords('owed-scrub', () => Mark)

/** Work of several steps, which the next refresh finishes: `adopt`, `purge` and `delete-copies`. */
export const owedWork = defineRecords('owed-work', () => Mark)

/** The last time that this database was made again. `backupMs` is null if it had no sound backup. */
export const restorations = defineRecords('restoration', () =>
  z.object({ wasMissing: z.boolean(), backupMs: NumberOrNull, isTold: z.boolean() }),
)

// Folders

/** By folder. Once a linked worktree is removed, nothing on disk says whose it was. */
export const rememberedLocations = defineRecords('location', () =>
  z.object({ project: Text, worktree: Text }),
)

/** By project: what its folder was when last seen. */
export const folderIdentities = defineRecords('folder-identity', () => Text)

/** By a project's old folder: its present one, as Baton saw it move. */
export const movedFolders = defineRecords('moved-folder', () => Text)

/** By a session's recorded folder: where the user says it is now. */
export const relocations = defineRecords('relocation', () => Text)

/** By project: what its clones have in common. */
export const repositoryIdentities = defineRecords('repository-identity', () =>
  z.object({ remote: TextOrNull, rootCommit: TextOrNull }),
)

/** By a project of another computer: its repository, of which no clone has been seen here yet. */
export const awaitedClones = defineRecords('awaited-clone', () =>
  z.object({ remote: TextOrNull, rootCommit: TextOrNull }),
)

// Sessions

/** By an agent's folder that the user took out of the settings. What lies there is no longer shown. */
export const withdrawnRoots = defineRecords('withdrawn-root', () => Mark)

/** By the path of a prompt history: how far it has been copied. */
export const historyOffsets = defineRecords('history', () =>
  z.object({ stamp: Text, size: z.number(), tailCrc: z.number() }),
)

/** By session: the processes that held it, as last seen. The agent sweeps its own registry. */
export const keptRuns = defineRecords('runs', () =>
  z.array(
    z.object({
      pid: z.number(),
      startedAtMs: NumberOrNull,
      startTicks: TextOrNull,
      domain: TextOrNull,
      sessionId: Text,
      status: z.enum(['busy', 'idle', 'waiting']).nullable(),
      waitingFor: TextOrNull,
      holdsFile: z.boolean().exactOptional(),
      holdsLock: z.boolean().exactOptional(),
      /** `killed` left its registry entry behind. `gone` did not, or the entry was swept unseen. */
      state: z.enum(['running', 'killed', 'gone']),
      /** Its entry is in the registry. */
      isListed: z.boolean(),
      /** The boot in which it was seen running. */
      bootId: TextOrNull,
      /** When Baton noticed that it had ended. */
      endedAtMs: NumberOrNull,
      /**
       * `possible`: it ended a moment ago, perhaps because the computer is shutting down. `new` and
       * `announced`: a shutdown ended it, and the user has not yet reopened or dismissed it.
       */
      shutdown: z.enum(['possible', 'new', 'announced']).nullable(),
    }),
  ),
)
export type Run = Stored<typeof keptRuns>[number]

/** The sessions with a run that can still change, so that a look need not read every record. */
export const unsettledRuns = defineRecords('unsettled-runs', () => Mark)

/** By session: what the agent told its SessionEnd hook. A closed terminal leaves no other sign. */
export const exitReasons = defineRecords('exit-reason', () =>
  z.object({ reason: Text, atMs: z.number() }),
)
export type ExitReason = Stored<typeof exitReasons>

/** By session. A dismissal holds for one ending: the next prompt lifts it. */
export const dismissals = defineRecords('dismissal', () => z.object({ promptCount: z.number() }))

/** By session: what the user named it. */
export const sessionTitles = defineRecords('session-title', () => Text)

/** By session. An agent takes a moment to register, in which a second click must not start another. */
export const terminalOpenings = defineRecords('terminal-opened', () =>
  z.object({ atMs: z.number() }),
)

/** The sessions whose first `/compact` has been stopped. */
export const blockedSessions = defineRecords('blocked-compaction', () => Mark)

/** By session, newest first. */
export const checkpoints = defineRecords('checkpoint', () => z.array(Checkpoint))

/** By session: what the user did in the composer. */
export const composerChoices = defineRecords('composer', () =>
  z.object({
    unticked: Texts,
    revisions: z.array(
      z.object({
        key: Text,
        section: Text,
        /** What Baton had written there, by which the user's own words are told from its facts. */
        generated: Text.optional(),
        /** Lines that stand in for the part. Null where it was left as it is. */
        rewritten: Texts.nullable(),
        /** Lines typed after it. */
        added: Texts,
        /** Those of `added` that are another part, moved here. */
        moved: z.array(z.object({ at: z.number(), key: Text, generated: Text })).optional(),
      }),
    ),
  }),
)
export type Choices = Stored<typeof composerChoices>
export type Revision = Choices['revisions'][number]

/** By project: the quotes that the user made rules, oldest first. */
export const confirmedRules = defineRecords('project-rules', () => Texts)

// Handoffs

/** Under `latest`: what the user took out of the settings, whose handoffs have yet to leave. */
export const removedPlaces = defineRecords('removed-places', () =>
  Settings.pick({ folders: true, handoffPatterns: true, handoffFiles: true }),
)

/** By path: a handoff that Baton was told to look for no longer. Its versions are kept, and not shown. */
export const withdrawnHandoffs = defineRecords('withdrawn-handoff', () => Mark)

/** By version: the uncommitted state of its worktree when it was written. */
export const snapshots = defineRecords('snapshot', () =>
  z.object({
    head: TextOrNull,
    branch: TextOrNull,
    files: z.array(
      z.union([
        z.object({ kind: z.literal('text'), path: Text, text: Text }),
        /** An `unkept` file is binary, too large or private. */
        z.object({ kind: z.enum(['deleted', 'unkept']), path: Text }),
      ]),
    ),
  }),
)
export type Snapshot = Stored<typeof snapshots>

/** Under `all`: no snapshot holds a private file any more. Those of the first release could. */
export const screenedSnapshots = defineRecords('screened-snapshots', () => Mark)

/** By path, oldest first: where the worktree stood when each version was first seen on disk. */
export const sightings = defineRecords('handoff-sightings', () =>
  z.array(
    z.object({
      id: Text,
      head: Text,
      savedMs: z.number(),
      stated: z.object({ commit: TextOrNull, writtenAt: TextOrNull, hasTimeOfDay: z.boolean() }),
      /** A hash of each line. */
      lines: Texts,
      uncommitted: Texts.nullable(),
    }),
  ),
)
export type Sighting = Stored<typeof sightings>[number]

/** By version: each time at which the file was given that content, if there were several. */
export const versionTimes = defineRecords('version-times', () => z.array(z.number()))

/** By session, handoff or folder: a draft as the user left it, and as it was `prefilled`. */
export const editedDrafts = defineRecords('handoff-draft', () =>
  HandoffDraft.extend({ prefilled: HandoffDraft.optional() }),
)

/** The versions that Baton saved. Each speaks for one session at most, and has no hand-made change. */
export const savedVersions = defineRecords('saved-version', () => Mark)

/** By session: the digest that it resumed or last wrote. */
export const activeHandoffs = defineRecords('active-handoff', () => Text)

/** By path: the last content of a replaced file that is no handoff, as base64. */
export const replacedFiles = defineRecords('replaced-file', () => Text)

// Teams

/** By workspace: what the user decided about it. It is kept here, where no clone can write. */
export const memberships = defineRecords('team', () =>
  z.object({
    /** Baton cloned it from a remote that the user typed. It has no core repository. */
    isOwnClone: z.boolean(),
    hasLeft: z.boolean(),
    /** The destination that each consent was given for. */
    consents: z.partialRecord(ConsentKind, Text),
    servers: TeamServers,
    fetchedMs: NumberOrNull,
    /** Why the last fetch or graph query failed. */
    syncProblems: Texts,
    /** The user's mail address when they joined. It still finds them after git's has changed. */
    joinedEmail: TextOrNull.default(null),
  }),
)
export type Membership = Stored<typeof memberships>

/** By workspace and id. */
export const triages = defineRecords('team-triage', () =>
  z.object({
    status: TriageStatus,
    readDate: TextOrNull,
    note: TextOrNull,
    /** What the graph has not heard yet. `reopened` takes back a status that it may have. */
    unsynced: z.enum(['status', 'reopened']).nullable(),
    changedMs: z.number().default(0),
    /** The memory's remote does not have this status yet. */
    isUntold: z.boolean().default(false),
  }),
)
export type Triage = Stored<typeof triages>

/** By workspace: the graph's last answer, which can be ahead of the files. `file` is from `memory/`. */
export const graphInboxes = defineRecords('team-graph-inbox', () =>
  z.array(z.object({ id: Text, file: Text, topic: Text, author: Text, date: Text })),
)
export type Addressed = Stored<typeof graphInboxes>[number]

/** By workspace: the ids that have had their notification. By workspace and `replies`: the replies. */
export const announcedHandoffs = defineRecords('team-announced', () => Texts)

/** By workspace and id: a saved handoff on its way. Each step is recorded as it ends, so that none is done twice. */
export const deliveries = defineRecords('team-delivery', () => {
  // `waiting` with nobody sending means that Baton stopped before the step was over.
  const step = z.union([
    z.object({ state: z.enum(['waiting', 'done', 'skipped']) }),
    z.object({ state: z.literal('failed'), trouble: Trouble }),
  ])
  return z.object({
    graph: step,
    push: step,
    publish: step,
    notify: step,
    id: Text,
    /** From `memory/`. */
    file: Text,
    /** Where it was sent from. */
    folder: TextOrNull,
    savedMs: z.number(),
    /** Of the text as it was saved. */
    textHash: Text,
    indexLine: Text,
    author: Text,
    recipient: TextOrNull,
    card: TeamCard,
    notes: Texts,
    resolved: z.number(),
    subgraph: Subgraph.nullable(),
    /** Null until the graph has said how many the author made today. */
    artifactCount: NumberOrNull,
    artifactUrl: TextOrNull,
    hasCitedPages: z.boolean(),
    isNoticeConfirmed: z.boolean(),
    noticeToApprove: TextOrNull,
    /** Null until they are done. */
    afterwards: Texts.nullable(),
    isDismissed: z.boolean(),
    /** It was dismissed before its push, and is out of the memory's commits and index. */
    isWithdrawn: z.boolean().default(false),
  })
})
export type Delivery = Stored<typeof deliveries>
