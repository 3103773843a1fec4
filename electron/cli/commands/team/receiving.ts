import path from 'node:path'
import { type Command, Option } from 'commander'
import {
  describeCheckout,
  describeReplies,
  describeReply,
  describeTriage,
  STATUS_SIGNS,
} from '../../../../shared/format/team'
import { receiverCard } from '../../../../shared/format/team-cards'
import { type InboxEntry, type PickUp, TriageStatus } from '../../../../shared/models/team-inbox'
import { copyToClipboard } from '../../../core/system/clipboard'
import { parseCount, parseNonEmpty } from '../../arguments'
import { colours } from '../../output/colours'
import { harmless, oneLine, tell } from '../../output/streams'
import { table } from '../../output/table'
import type { Run } from '../../run'
import { actInTeam, NOT_FETCHED } from './run'

const REPLIES_IN_INBOX = 5
const ID = 'an id from the inbox, or its start'

export function defineReceiving(team: Command): void {
  const inbox = team
    .command('inbox')
    .description('list the open handoffs for you')
    .option('--all', 'include those that are done')
    .option('--days <count>', 'leave out those that are older', parseCount)
    .option('--fetch', 'fetch this once, even if you have not allowed fetching')
  actInTeam(
    inbox,
    async (
      run,
      { workspace, isOwnClone },
      { all, days, fetch }: { all?: true; days?: number; fetch?: true },
    ) => {
      // Asking for the inbox of a remote that the user typed is asking to fetch from it.
      const mayFetch = fetch ?? isOwnClone
      const { hasFetched, problems } = await run.call('team.sync', { workspace, mayFetch })
      const { entries, warnings } = await run.call('team.inbox', {
        workspace,
        days,
        withDone: all,
      })
      await run.answer(entries, async () => [
        ...(entries.length > 0
          ? await inboxLines(entries)
          : [`Nothing for you${days ? ` in the last ${days} days` : ''}.`]),
        ...(await latestReplies(run, workspace)),
      ])
      for (const { message } of warnings) tell(message)
      if (hasFetched || problems.length > 0 || run.isJson) return
      tell(NOT_FETCHED)
    },
  )

  const show = team
    .command('show')
    .description('print a handoff, with its replies')
    .argument('<id>', ID, parseNonEmpty)
    .option('--html <dir>', 'also save it there as a self-contained page')
  actInTeam(show, async (run, { workspace }, id: string, { html }: { html?: string }) => {
    const { entry, card, replies } = await run.call('team.received', { workspace, id })
    await run.answer({ ...entry, card, replies }, () => [
      ...receiverCard(card),
      ...replies.map(describeReply).map(oneLine),
      oneLine(run.tilde(entry.path)),
    ])
    if (html === undefined) return
    const { paths } = await run.call('team.savePage', {
      workspace,
      id,
      folder: path.resolve(html),
    })
    tell(`Saved ${paths.join(', ')}`)
  })

  const status = new Option('--status <status>', 'read means still open, and pending not yet seen')
  const triage = team
    .command('triage')
    .description('mark handoffs that you received as done or still open')
    .argument('<id...>', ID)
    .addOption(status.choices(TriageStatus.options.toReversed()).makeOptionMandatory())
    .option('--note <text>', 'a reply for the sender')
    .option('--yes', "push to the team's repository this once, so that the sender is told")
  actInTeam(
    triage,
    async (
      run,
      { workspace },
      ids: string[],
      { yes, ...options }: { status: TriageStatus; note?: string; yes?: true },
    ) => {
      const changes = ids.map((id) => ({ id, ...options }))
      const { entries, problems } = await run.call('team.triage', {
        workspace,
        changes,
        mayPush: yes,
      })
      await run.answer(ids.length === 1 ? entries[0] : entries, () =>
        entries.map(describeTriage).map(oneLine),
      )
      problems.forEach(tell)
      if (problems.length > 0 || run.isJson || !entries.some(({ isUntold }) => isUntold)) return
      tell('The sender is not told. Add --yes, or allow it for good: baton team allow push')
    },
  )

  const pickUp = team
    .command('pick-up')
    .description("check out a handoff's branches, validate it and print the resume prompt")
    .argument('<id>', ID, parseNonEmpty)
    .option('--yes', 'go ahead. Without this, only show what would be checked out')
    .option('--copy', 'also put the prompt on the clipboard')
  actInTeam(
    pickUp,
    async (run, { workspace }, id: string, { yes, copy }: { yes?: true; copy?: true }) => {
      const input = { workspace, id, folder: process.cwd() }
      if (!yes) {
        const checkouts = await run.call('team.planPickUp', input)
        const lines = checkouts.map((one) => `${describeCheckout(one)} (${run.tilde(one.folder)})`)
        return run.answer({ checkouts, validation: null, resume: null }, () => [
          ...(lines.length > 0 ? lines.map(oneLine) : ['Nothing to check out on this machine.']),
          'Add --yes to go ahead.',
        ])
      }
      const picked = await run.call('team.pickUp', input)
      await run.answer(picked, () => pickUpLines(run, picked))
      if (copy) await copyToClipboard(harmless(picked.resume.prompt))
    },
  )
}

async function inboxLines(entries: readonly InboxEntry[]): Promise<string[]> {
  const isApart = ({ isOlder, status }: InboxEntry): boolean => isOlder && status !== 'done'
  const [recent, older] = [entries.filter((entry) => !isApart(entry)), entries.filter(isApart)]
  const lines = recent.length > 0 ? await inboxTable(recent) : []
  if (older.length === 0) return lines
  return [
    ...lines,
    ...(lines.length > 0 ? [''] : []),
    colours.bold('Older'),
    ...(await inboxTable(older)),
  ]
}

async function latestReplies(run: Run, workspace: string): Promise<string[]> {
  const sent = await run.call('team.listSent', { workspace, limit: REPLIES_IN_INBOX })
  const answered = sent.filter(({ replies }) => replies.length > 0)
  if (answered.length === 0) return []
  const lines = answered.map((entry) => oneLine(`${entry.topic} · ${describeReplies(entry)}`))
  return ['', colours.bold('Replies to what you sent'), ...lines]
}

export function inboxTable(entries: readonly InboxEntry[]): Promise<string[]> {
  return table(entries, [
    { title: 'STATUS', text: ({ status }) => `${STATUS_SIGNS[status]} ${status}` },
    { title: 'ID', text: ({ id }) => id, paint: () => colours.dim },
    { title: 'FROM', text: ({ author }) => author, isElastic: true },
    { title: 'TOPIC', text: ({ topic }) => topic, isElastic: true },
  ])
}

function pickUpLines(run: Run, { checkouts, validation, resume }: PickUp): string[] {
  const checked = validation
    ? [
        `Validation of ${run.tilde(validation.worktree ?? '')}: ${validation.status}. ${validation.summary}`,
        ...validation.claims
          .filter(({ verdict }) => verdict === 'broken' || verdict === 'changed')
          .map(({ verdict, text, evidence }) => `${verdict}: ${text} — ${evidence}`),
      ]
    : ['Not validated: its work is not checked out on this machine.']
  const missing = checkouts.flatMap((one) => (one.missing ? `⚠ ${one.missing}` : []))
  const report = [...checkouts.map(describeCheckout), ...missing, ...checked].map(oneLine)
  return [...report, '', harmless(resume.prompt).trimEnd()]
}
