import type { Command } from 'commander'
import type { Input } from '../../../../shared/contract'
import { BatonError } from '../../../../shared/errors'
import { formatCount } from '../../../../shared/format/amount'
import { sentCard } from '../../../../shared/format/team-cards'
import { teamDraftOf, topicOf } from '../../../../shared/format/team-draft'
import type { Sent, TeamDraft } from '../../../../shared/models/team-sending'
import { collect, findSession, parseNonEmpty } from '../../arguments'
import { colours } from '../../output/colours'
import { harmless, oneLine, tell } from '../../output/streams'
import { table } from '../../output/table'
import type { Run } from '../../run'
import { inboxTable } from './receiving'
import { indented, runInTeam } from './run'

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

const YES = 'push the memory repository this once. Agrees to nothing else'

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
    .option('--thread <text>', 'an open thread (repeatable)', collect)
    .option('--next <text>', 'a next step (repeatable)', collect)
    .option('--entry <text>', 'a file to read or a command to run (repeatable)', collect)
    .option('--dry-run', 'print the file, and write nothing')
    .option('--yes', YES)
    .action((topic: string | undefined, options: SendOptions) =>
      runInTeam(send, async (run, workspace) => {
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
        const { id } = await run.call('team.save', sending)
        const delivery = { workspace, id, mayPush: options.yes }
        const sent = await run.call('team.deliver', delivery)
        await run.answer(sent.result, () => sentLines(run, sent))
        if (run.isJson)
          [...sent.warnings.map(({ message }) => message), ...sent.notes].forEach(tell)
        await followUp(run, delivery, sent)
      }),
    )

  const unsent = team
    .command('unsent')
    .description('list the handoffs that did not get through')
    .action(() =>
      runInTeam(unsent, async (run, workspace) => {
        const all = await run.call('team.unsent', { workspace })
        await run.answer(all, () => (all.length > 0 ? unsentTable(all) : ['Nothing is unsent.']))
      }),
    )

  const retry = team
    .command('retry')
    .description('send again what did not get through. No step is done twice')
    .argument('[id]', 'the start of an id. Without one, every unsent handoff')
    .option('--yes', YES)
    .option('--approve-notice', 'send the notice that the card showed for approval')
    .action((id: string | undefined, options: { yes?: true; approveNotice?: true }) =>
      runInTeam(retry, async (run, workspace) => {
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
      }),
    )

  const dismiss = team
    .command('dismiss')
    .description('stop listing a handoff as unsent. Its file stays')
    .argument('<id>', 'the start of an id', parseNonEmpty)
    .action((id: string) =>
      runInTeam(dismiss, async (run, workspace) => {
        await run.answer(await run.call('team.dismiss', { workspace, id }), () => ['Dismissed.'])
      }),
    )
}

/** With no topic in mind, what waits for the user comes first. */
async function showOpenHandoffs(run: Run, workspace: string): Promise<void> {
  const { entries } = await run.call('team.inbox', { workspace })
  if (entries.length === 0) return
  const heading = `${formatCount(entries.length, 'open handoff')} for you. Settle them with baton team triage.`
  process.stderr.write([heading, ...(await inboxTable(entries)), ''].join('\n'))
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

function unsentTable(all: Sent[]): Promise<string[]> {
  const cause = ({ warnings, noticeToApprove }: Sent): string =>
    warnings[0]?.message ?? (noticeToApprove ? 'Its notice awaits approval.' : 'Not pushed.')
  return table(all, [
    { title: 'ID', text: ({ id }) => id },
    { title: 'STATUS', text: ({ status }) => status },
    { title: 'WHY', text: cause, isElastic: true },
  ])
}
