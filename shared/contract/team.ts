import { z } from 'zod'
import { Path } from '../models/basics'
import { ConsentKind, TeamDetail, TeamServers, TeamSummary } from '../models/team'
import {
  Checkout,
  Inbox,
  InboxEntry,
  PickUp,
  Received,
  SentEntry,
  TriageStatus,
} from '../models/team-inbox'
import { SendPreview, Sent, TeamDraft } from '../models/team-sending'
import { type Calls, Done, Nothing } from './call'

const Team = z.object({ workspace: Path })
/** An id or a unique start of one. */
const TeamHandoff = Team.extend({ id: z.string().min(1) })
/** `folder` is where the work is, if that is not the workspace itself. */
const folder = Path.optional()
const Sending = Team.extend({ draft: TeamDraft, folder })

const workspaceCalls = {
  /** Empty for someone with no team. */
  'teams.list': { input: Nothing, output: z.array(TeamSummary) },
  /** The team that a folder belongs to, or else the only one. Baton follows it from then on. */
  'team.find': { input: z.object({ folder: Path }), output: TeamSummary },
  'team.get': { input: Team, output: TeamDetail },
  /** `source` is an Egregore workspace or a git remote, which may be empty. Pushes nothing. */
  'team.join': {
    input: z.object({ source: Path, userName: z.string().optional() }),
    output: TeamSummary,
  },
  /** Withdraws every consent. No file is deleted. */
  'team.leave': { input: Team, output: Done },
  /** `destination` is the one that the user was shown. Null turns the consent off. */
  'team.consent': {
    input: Team.extend({ kind: ConsentKind, destination: z.string().nullable() }),
    output: TeamDetail,
  },
  'team.setServers': {
    input: Team.extend({ servers: TeamServers.partial() }),
    output: TeamDetail,
  },
  /** Fetches and asks the graph, as far as allowed. `mayFetch` and `mayPush` allow that once. */
  'team.sync': {
    input: Team.extend({
      mayFetch: z.boolean().default(false),
      mayPush: z.boolean().default(false),
    }),
    output: z.object({ hasFetched: z.boolean(), problems: z.array(z.string()) }),
  },
} as const satisfies Calls

const receivingCalls = {
  /** Of one team or all. Reads the disk alone: `team.sync` brings the news. */
  'team.inbox': {
    input: z.object({
      workspace: Path.optional(),
      withDone: z.boolean().default(false),
      /** Without it: all that are open, and those of the last 14 days that are done. */
      days: z.number().int().min(1).optional(),
    }),
    output: Inbox,
  },
  /** The pending handoffs that this call has not returned before. */
  'team.takeNews': { input: Nothing, output: z.array(InboxEntry) },
  /** The sent handoffs, with only those replies that this call has not returned before. */
  'team.takeReplies': { input: Nothing, output: z.array(SentEntry) },
  'team.received': { input: TeamHandoff, output: Received },
  'team.triage': {
    input: Team.extend({
      changes: z.array(
        z.object({ id: z.string().min(1), status: TriageStatus, note: z.string().optional() }),
      ),
      /** Allows the push of these statuses this once. */
      mayPush: z.boolean().default(false),
    }),
    /** `problems` says why the remote or the graph has not heard yet. */
    output: z.object({ entries: z.array(InboxEntry), problems: z.array(z.string()) }),
  },
  /** Repositories that are not on this machine are left out. */
  'team.planPickUp': {
    input: TeamHandoff.extend({ folder }),
    output: z.array(Checkout),
  },
  /** Fetches and checks out what `team.planPickUp` showed, and keeps the handoff open. */
  'team.pickUp': { input: TeamHandoff.extend({ folder }), output: PickUp },
  /** Writes a self-contained HTML page into a folder. Overwrites nothing. */
  'team.savePage': {
    input: TeamHandoff.extend({ folder: Path }),
    output: z.object({ paths: z.array(z.string()) }),
  },
} as const satisfies Calls

const sendingCalls = {
  'team.preview': { input: Sending, output: SendPreview },
  /** Writes the file and its index line. Nothing leaves the machine before `team.deliver`. */
  'team.save': { input: Sending, output: Sent },
  /** Does each allowed step that has not succeeded yet, so it also sends again. */
  'team.deliver': {
    input: TeamHandoff.extend({
      /** Allows the push of the memory repository this once, and nothing else. */
      mayPush: z.boolean().default(false),
      approvedNotice: z.string().optional(),
      /** Goes on to `team.followUp`. A `team` change tells when the card is ready. */
      followsUp: z.boolean().default(false),
    }),
    output: Sent,
  },
  /** What comes after the card: cited pages, the core repository and pull-request numbers. */
  'team.followUp': {
    input: TeamHandoff.extend({ mayPush: z.boolean().default(false) }),
    output: Sent,
  },
  'team.sent': { input: TeamHandoff, output: Sent },
  /** What the user has sent to one team or all: the latest to be sent or answered. */
  'team.listSent': {
    input: z.object({ workspace: Path.optional(), limit: z.number().int().min(1).default(20) }),
    output: z.array(SentEntry),
  },
  /** Of one team or all, newest first. */
  'team.unsent': {
    input: z.object({ workspace: Path.optional() }),
    output: z.array(Sent),
  },
  /** Stops listing a handoff as unsent. One that is not pushed yet never will be. Its text stays. */
  'team.dismiss': { input: TeamHandoff, output: Sent },
  'team.undoDismissal': { input: TeamHandoff, output: Sent },
} as const satisfies Calls

export const teamCalls = { ...workspaceCalls, ...receivingCalls, ...sendingCalls }
