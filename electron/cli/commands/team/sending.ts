import type { Command } from 'commander'
import type { Input } from '../../../../shared/contract'
import { BatonError } from '../../../../shared/errors'
import { formatCount } from '../../../../shared/format/amount'
import { describeDismissal, describeReplies } from '../../../../shared/format/team'
import { sentCard } from '../../../../shared/format/team-cards'
import { teamDraftOf, topicOf } from '../../../../shared/format/team-draft'
import type { SentEntry } from '../../../../shared/models/team-inbox'
import type { Sent, TeamDraft } from '../../../../shared/models/team-sending'
import { collect, findSession, parseCount, parseNonEmpty } from '../../arguments'
import { colours } from '../../output/colours'
import { harmless, oneLine, tell } from '../../output/streams'
import { table } from '../../output/table'
import type { Run } from '../../run'
import { inboxTable } from './receiving'
import { actInTeam, indented, NOT_FETCHED } from './run'

interface SendOptions {
  briefing?: string
  to?: string
  session?: string
  state?: string
  decision?: string[]
  thread?: string[]
  next?: string[]
  entry?: string[]
  dryRun?: true
  yes?: true
}

const YES = "push to the team's repository this once. Agrees to nothing else"

export function defineSending(team: Command): void {
  const send = team
    .command('send')
    .description('save a handoff, and deliver it as far as you have allowed')
    .argument('[topic]', '"TOPIC", "TOPIC to NAME" or "TOPIC for NAME"')
    .option('--briefing <text>', 'two to four sentences for the recipient', parseNonEmpty)
    .option('--to <name>', 'the recipient, or self. The topic is then taken as it is')
    .option('--session <id>', 'fill in the rest from a session')
    .option('--state <text>', 'what works, is in progress or is blocked')
    .option('--decision <text>', '"DECISION: REASON" (repeatable)', collect)
    .option('--thread <text>', 'an open task or question (repeatable)', collect)
    .option('--next <text>', 'a next step (repeatable)', collect)
    .option('--entry <text>', 'a file to read or a command to run (repeatable)', collect)
    .option('--dry-run', 'print the file, and write nothing')
    .option('--yes', YES)
  actInTeam(
    send,
    async (run, { workspace, isOwnClone }, topic: string | undefined, options: SendOptions) => {
      if (!topic) await showOpenHandoffs(run, workspace)
      if (!options.session && !(topic && options.briefing)) {
        send.error('error: give a topic and --briefing, or --session to fill them in.')
      }
      const sending = { workspace, ...(await draftOf(run, topic, options)) }
      if (options.dryRun) {
        const preview = await run.call('team.preview', sending)
        preview.notes.forEach(tell)
        return run.answer(preview, () => [harmless(preview.text).trimEnd()])
      }
      await lookForRecipient(run, sending, isOwnClone || options.yes === true)
      const { id } = await run.call('team.save', sending)
      const delivery = { workspace, id, mayPush: options.yes }
      const sent = await run.call('team.deliver', delivery)
      await run.answer(sent.result, () => sentLines(run, sent))
      if (run.isJson) [...sent.warnings.map(({ message }) => message), ...sent.notes].forEach(tell)
      await followUp(run, delivery, sent)
    },
  )

  const listSent = team
    .command('sent')
    .description('list what you sent last, with the replies')
    .option('--limit <count>', 'how many', parseCount, 20)
    .option('--fetch', 'fetch this once, even if you have not allowed fetching')
  actInTeam(
    listSent,
    async (run, { workspace, isOwnClone }, { limit, fetch }: { limit: number; fetch?: true }) => {
      const { hasFetched, problems } = await run.call('team.sync', {
        workspace,
        mayFetch: fetch ?? isOwnClone,
      })
      const all = await run.call('team.listSent', { workspace, limit })
      await run.answer(all, () => (all.length > 0 ? sentTable(all) : ['You have sent nothing.']))
      problems.forEach(tell)
      if (!hasFetched && problems.length === 0 && !run.isJson) tell(NOT_FETCHED)
    },
  )

  const unsent = team.command('unsent').description('list the handoffs that did not get through')
  actInTeam(unsent, async (run, { workspace }) => {
    const all = await run.call('team.unsent', { workspace })
    await run.answer(all, () => (all.length > 0 ? unsentTable(all) : ['Nothing is unsent.']))
  })

  const retry = team
    .command('retry')
    .description('send again what did not get through. No step is done twice')
    .argument('[id]', 'the start of an id. Without one, every unsent handoff')
    .option('--yes', YES)
    .option('--approve-notice', 'send the notification that is waiting for your approval')
  actInTeam(
    retry,
    async (
      run,
      { workspace },
      id: string | undefined,
      options: { yes?: true; approveNotice?: true },
    ) => {
      const chosen = id
        ? [await run.call('team.sent', { workspace, id })]
        : (await run.call('team.unsent', { workspace })).reverse()
      const all: Sent[] = []
      for (const before of chosen) {
        const delivery = { workspace, id: before.id, mayPush: options.yes }
        const approvedNotice = (options.approveNotice && before.noticeToApprove) ?? undefined
        await run.call('team.deliver', { ...delivery, approvedNotice })
        all.push(await followUp(run, delivery, before))
      }
      await run.answer(
        all.map(({ result }) => result),
        () =>
          all.length > 0 ? all.flatMap((sent) => sentLines(run, sent)) : ['Nothing is unsent.'],
      )
    },
  )

  const dismiss = team
    .command('dismiss')
    .description('give up on an unsent handoff, so that no push delivers it. Its text stays')
    .argument('<id>', 'the start of an id', parseNonEmpty)
  actInTeam(dismiss, async (run, { workspace }, id: string) => {
    const sent = await run.call('team.dismiss', { workspace, id })
    const kept = [
      `Its text stays in ${run.tilde(sent.result.absFile)}`,
      `To send it after all: baton team retry ${sent.id}`,
    ]
    await run.answer(sent, () =>
      [describeDismissal(sent), ...(sent.state === 'dismissed' ? kept : [])].map(oneLine),
    )
  })
}

/** With no topic in mind, what waits for the user comes first. */
async function showOpenHandoffs(run: Run, workspace: string): Promise<void> {
  const entries = (await run.call('team.inbox', { workspace })).entries.filter(
    ({ isOlder }) => !isOlder,
  )
  if (entries.length === 0) return
  const heading = `${formatCount(entries.length, 'open handoff')} for you. Settle them with baton team triage.`
  process.stderr.write([heading, ...(await inboxTable(entries)), ''].join('\n'))
}

/** A name that is unknown here may be that of someone who joined since the last fetch. */
async function lookForRecipient(
  run: Run,
  sending: Input<'team.preview'>,
  mayFetch: boolean,
): Promise<void> {
  if ((await run.call('team.preview', sending)).unknownName === null) return
  const { workspace } = sending
  const { consents } = await run.call('team.get', { workspace })
  // A push pulls first anyway.
  const pushes = consents.some(({ kind, state }) => kind === 'push' && state === 'on')
  ;(await run.call('team.sync', { workspace, mayFetch: mayFetch || pushes })).problems.forEach(tell)
}

async function draftOf(
  run: Run,
  topic: string | undefined,
  options: SendOptions,
): Promise<Pick<Input<'team.save'>, 'draft' | 'folder'>> {
  const { draft, folder } = options.session ? await prefilled(run, options.session) : {}
  const briefing = options.briefing ?? draft?.briefing
  if (!briefing) {
    const message =
      'That session has nothing to hand off, so nothing was written. To leave a note, give --briefing.'
    throw new BatonError('refused', message)
  }
  return {
    folder: folder ?? process.cwd(),
    draft: {
      topic: topic ?? draft?.topic ?? '',
      recipient: options.to ?? (topic ? null : ''),
      briefing,
      currentState: options.state ?? draft?.currentState,
      decisions: options.decision ?? draft?.decisions,
      openThreads: options.thread ?? draft?.openThreads,
      nextSteps: options.next ?? draft?.nextSteps,
      entryPoints: options.entry ?? draft?.entryPoints,
    },
  }
}

/** What the composer would start with. */
async function prefilled(
  run: Run,
  prefix: string,
): Promise<{ draft: Omit<TeamDraft, 'recipient'>; folder: string }> {
  const id = await findSession(run, prefix)
  const { session } = await run.call('sessions.get', { id })
  const { draft, target } = await run.call('writing.draft', { session: id })
  return {
    draft: { ...teamDraftOf(draft), topic: topicOf(draft, session.title) },
    folder: target.folder,
  }
}

async function followUp(run: Run, delivery: Input<'team.followUp'>, before: Sent): Promise<Sent> {
  const after = await run.call('team.followUp', delivery)
  after.afterwards.slice(before.afterwards.length).forEach(tell)
  return after
}

function sentLines(run: Run, sent: Sent): string[] {
  const { id, result, warnings, noticeToApprove, suggestion, viewCommand } = sent
  const troubles = warnings.flatMap(({ message, lines }) => [
    colours.yellow(`⚠ ${oneLine(message)}`),
    ...indented(lines).map(colours.dim),
  ])
  const advice = [
    warnings.length > 0 && `Send it again: baton team retry ${id}. Log: ${run.tilde(sent.logPath)}`,
    result.memoryStatus.startsWith('skipped') &&
      `Not pushed. To push it: baton team retry ${id} --yes`,
    result.artifactUrl && `Page: ${result.artifactUrl}`,
    `View: baton team show ${result.sessionId} · in Egregore: ${viewCommand}`,
    suggestion,
    noticeToApprove &&
      `The gateway wants this notice approved: baton team retry ${id} --approve-notice`,
  ]
  return [
    ...troubles,
    ...sentCard(sent),
    ...advice.flatMap((line) => (line ? oneLine(line) : [])),
    ...indented(noticeToApprove?.split('\n') ?? []),
  ]
}

function sentTable(all: SentEntry[]): Promise<string[]> {
  return table(all, [
    { title: 'ID', text: ({ id }) => id, paint: () => colours.dim },
    { title: 'TO', text: ({ recipients }) => recipients.join(', '), isElastic: true },
    { title: 'REPLY', text: describeReplies, isElastic: true },
  ])
}

function unsentTable(all: Sent[]): Promise<string[]> {
  const cause = ({ warnings, noticeToApprove }: Sent): string =>
    warnings[0]?.message ?? (noticeToApprove ? 'Its notice awaits approval.' : 'Not pushed.')
  return table(all, [
    { title: 'ID', text: ({ id }) => id },
    { title: 'STATUS', text: ({ status }) => status },
    { title: 'WHY', text: cause, isElastic: true },
  ])
}
