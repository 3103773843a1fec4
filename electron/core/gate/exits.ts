// Whose text each call answers with. The type demands a line for every call of the contract.
import type { CoreCallName, Output, ParsedInput } from '../../../shared/contract'
import type { HandoffSummary } from '../../../shared/models/handoff'
import type { Session } from '../../../shared/models/session'
import type { Whose } from '../sources/known-secrets'

/** A part of an answer that has an owner of its own. */
type Row = [part: object, owner: Whose]

interface Exit<Name extends CoreCallName> {
  /** Whose text the whole answer is, and an error too. */
  whose?: (input: ParsedInput<Name>) => Whose
  rows?: (answer: Output<Name>) => Row[]
  /** True lets the answer out as it is. */
  isExact?: (input: ParsedInput<Name>) => boolean
}

/** No session's or project's text. What looks like a secret is still hidden. */
const NOBODY = {}
/** The user's own settings, which are edited and sent back. */
const EXACT = { isExact: () => true }

interface Target {
  session?: string | null | undefined
  handoff?: string | null | undefined
  folder?: string | undefined
  file?: string
  against?: string | undefined
}

const targetOwner = ({ session, handoff, folder, file, against }: Target): Whose => ({
  session,
  handoff,
  project: against ?? folder ?? file,
})

const SESSION = { whose: ({ id }: { id: string }): Whose => ({ session: id }) }
const HANDOFF = { whose: ({ id }: { id: string }): Whose => ({ handoff: id }) }
const INPUT = { whose: targetOwner }
const TARGET = { whose: ({ target }: { target: Target }): Whose => targetOwner(target) }
const SOURCE = { whose: ({ source }: { source: Target }): Whose => targetOwner(source) }
/** An agent waits for a hook, so the project's other sessions are not read. */
const HOOK = {
  whose: ({ session, folder }: { session: string | null; folder: string }): Whose => ({
    session,
    folder,
  }),
}

const sessionRow = (session: Session): Row => [session, { session: session.id }]
const handoffRow = (handoff: HandoffSummary): Row => [handoff, { handoff: handoff.id }]
const SESSIONS = { rows: (sessions: Session[]): Row[] => sessions.map(sessionRow) }
const HANDOFFS = { rows: (handoffs: HandoffSummary[]): Row[] => handoffs.map(handoffRow) }
const ONE_HANDOFF = {
  rows: (handoff: HandoffSummary | null): Row[] => (handoff ? [handoffRow(handoff)] : []),
}

export const EXITS: { [Name in CoreCallName]: Exit<Name> } = {
  'projects.list': {
    rows: (projects) =>
      projects.flatMap((project): Row[] => [
        [project, { project: project.path }],
        ...project.threads.map((thread): Row => [thread, { folder: thread.worktree }]),
      ]),
  },
  'projects.now': {
    rows: ({ rows }) =>
      rows.map((row): Row => [
        row,
        { session: row.session?.id, handoff: row.handoff?.id, folder: row.worktree },
      ]),
  },
  'projects.workingState': NOBODY,
  'projects.add': NOBODY,
  'projects.pin': NOBODY,
  'projects.forget': NOBODY,

  'timeline.page': {
    rows: ({ entries }) =>
      entries.map((entry): Row => {
        if (entry.kind === 'commit') return [entry, { project: entry.commit.project }]
        return entry.kind === 'session'
          ? [entry, { session: entry.session.id }]
          : handoffRow(entry.handoff)
      }),
  },
  'timeline.activity': NOBODY,
  'commits.get': { whose: ({ project }) => ({ project }) },
  'history.outline': SESSION,
  'history.why': {
    whose: ({ target }) => ({ project: 'file' in target ? target.file : target.folder }),
    rows: ({ origins }) => origins.map((origin) => [origin, { session: origin.session.id }]),
  },

  'search.query': { rows: ({ hits }) => hits.map((hit) => [hit, { [hit.kind]: hit.id }]) },
  'search.inSession': SESSION,
  'search.recent': NOBODY,
  'search.remember': NOBODY,
  'search.clearRecent': NOBODY,

  'sessions.list': SESSIONS,
  'sessions.toRecover': { rows: (session) => (session ? [sessionRow(session)] : []) },
  'sessions.ofCaller': NOBODY,
  'sessions.get': SESSION,
  'sessions.conversation': SESSION,
  'sessions.item': SESSION,
  'sessions.rewound': NOBODY,
  'sessions.export': NOBODY,
  'sessions.exportMarkdown': NOBODY,
  'sessions.restore': NOBODY,
  'sessions.rename': NOBODY,
  'sessions.forget': NOBODY,

  'prompts.resume': TARGET,
  'recovery.get': SESSION,
  'recovery.tick': SESSION,
  'recovery.setRule': SESSION,
  'recovery.editText': SESSION,
  'recovery.relocate': SESSION,
  'recovery.patch': { ...SESSION, isExact: ({ exact }) => exact },

  'mirror.status': NOBODY,
  'mirror.warnings': NOBODY,
  'mirror.refresh': NOBODY,
  'mirror.scan': NOBODY,
  'archive.catchUp': NOBODY,
  'archive.backUp': NOBODY,
  'archive.import': NOBODY,
  'archive.deleteCopies': NOBODY,
  'settings.get': EXACT,
  'settings.update': EXACT,
  'doctor.report': NOBODY,
  'setup.plan': NOBODY,
  'setup.apply': NOBODY,

  'hooks.notice': { whose: ({ folder }) => ({ folder }) },
  'hooks.instructions': HOOK,
  'hooks.blockCompaction': HOOK,
  'hooks.keepCheckpoint': HOOK,
  'hooks.keepCopy': NOBODY,
  'hooks.keepExitReason': HOOK,

  'endings.dismiss': NOBODY,
  'terminal.plan': SESSION,
  'terminal.resume': SESSION,
  'terminal.openFolder': NOBODY,
  'reboot.sessions': SESSIONS,
  'reboot.reopen': NOBODY,
  'reboot.dismiss': NOBODY,
  'reboot.restore': NOBODY,

  'handoffs.list': HANDOFFS,
  'handoffs.current': ONE_HANDOFF,
  'handoffs.get': HANDOFF,
  'handoffs.readFile': { whose: ({ path }) => ({ project: path }) },
  'handoffs.versions': HANDOFFS,
  'handoffs.compare': { whose: ({ newer }) => ({ handoff: newer }) },
  'handoffs.add': ONE_HANDOFF,
  'handoffs.import': ONE_HANDOFF,
  'handoffs.export': NOBODY,
  'handoffs.openInEditor': HANDOFF,
  'validation.get': TARGET,
  'validation.statuses': { rows: (all) => all.map((one) => [one, { handoff: one.id }]) },
  'validation.diff': TARGET,
  'validation.patch': TARGET,

  'writing.draft': {
    ...INPUT,
    rows: ({ draft, target }) => [[draft, targetOwner(target)]],
  },
  'writing.keepDraft': TARGET,
  'writing.preview': TARGET,
  'writing.save': TARGET,
  'writing.offer': INPUT,
  'digest.list': { rows: ({ entries }) => entries.map((one) => [one, { project: one.target }]) },
  'digest.checkUpdate': NOBODY,
  'digest.resume': INPUT,
  'notes.pending': NOBODY,
  'bundles.generate': SOURCE,
  'bundles.analyze': SOURCE,
  'bundles.export': SOURCE,
  'checkpoints.list': INPUT,
  'checkpoints.keep': INPUT,

  // A workspace's `.env` also holds the addresses that the user must see to consent.
  'teams.list': NOBODY,
  'team.find': NOBODY,
  'team.get': NOBODY,
  'team.join': NOBODY,
  'team.leave': NOBODY,
  'team.consent': NOBODY,
  'team.setServers': NOBODY,
  'team.sync': NOBODY,
  'team.inbox': NOBODY,
  'team.takeNews': NOBODY,
  'team.takeReplies': NOBODY,
  'team.received': NOBODY,
  'team.triage': NOBODY,
  'team.planPickUp': NOBODY,
  'team.pickUp': INPUT,
  'team.savePage': NOBODY,
  'team.preview': INPUT,
  // These tell of a file whose secrets were hidden as it was written.
  'team.save': NOBODY,
  'team.deliver': NOBODY,
  'team.followUp': NOBODY,
  'team.sent': NOBODY,
  'team.listSent': NOBODY,
  'team.unsent': NOBODY,
  'team.dismiss': NOBODY,
  'team.undoDismissal': NOBODY,
}
