import type { Command } from 'commander'
import { formatCount } from '../../../shared/format/amount'
import { withoutMarkup } from '../../../shared/format/markup'
import { gitFacts, groupRows, placeName, titleBesideTask } from '../../../shared/format/now'
import { formatAge } from '../../../shared/format/time'
import { STATUS_WORDS } from '../../../shared/format/validation'
import type { NowRow, WorkState } from '../../../shared/models/now'
import { shorten } from '../../../shared/shorten'
import { colours } from '../output/colours'
import { factLine } from '../output/labels'
import { oneLine } from '../output/streams'
import { actOnCore, type Run } from '../run'

const STATES: Record<
  WorkState,
  { mark: string; colour: 'cyan' | 'red' | 'yellow' | 'green' | 'dim' }
> = {
  waiting: { mark: '●', colour: 'cyan' },
  'needs-recovery': { mark: '▲', colour: 'red' },
  paused: { mark: '‖', colour: 'yellow' },
  working: { mark: '●', colour: 'green' },
  idle: { mark: '○', colour: 'dim' },
}

const ID_CHARS = 8

export function define(command: Command): void {
  command.description('show where you were in every project, and what needs you')
  actOnCore(command, async (run) => {
    await run.refresh('all')
    const { rows } = await run.call('projects.now', { withGit: true })
    await run.answer(rows, () =>
      rows.length === 0
        ? ['No work yet. `baton scan` says where Baton looks; `baton add DIR` adds a folder.']
        : groupRows(rows)
            .flatMap(([label, group]) => [
              '',
              colours.bold(label),
              ...group.flatMap((row) => rowLines(run, row)),
            ])
            .slice(1),
    )
  })
}

function rowLines(run: Run, row: NowRow): string[] {
  const { state, stateLabel, task, followUp, question, pullRequest, handoff } = row
  const { mark, colour } = STATES[state]
  const paint = colours[colour]
  const fit = (text: string): string =>
    `  ${shorten(oneLine(text), (process.stdout.columns || Infinity) - 2)}`
  const facts = factLine(
    placeName(row),
    row.lastActiveAt && formatAge(row.lastActiveAt, run.now()),
    row.isMissing && 'folder missing',
    ...gitFacts(row),
    pullRequest && `PR #${pullRequest.number}`,
    handoff && `handoff: ${STATUS_WORDS[handoff.status ?? 'unknown'].toLowerCase()}`,
    row.otherSessionCount > 0 && formatCount(row.otherSessionCount, 'more session'),
  )
  const title = titleBesideTask(row)
  const note = factLine(
    followUp && `Then “${followUp}”`,
    title && `${row.taskSource === 'handoff' ? 'Handoff' : 'Session'}: ${title}`,
  )
  const command = nextCommand(row)
  const lead = row.taskSource === 'handoff' ? 'Next: ' : ''
  return [
    `${paint(mark)} ${colours.bold(oneLine(row.label))} ${colours.dim(oneLine(facts))}`,
    task && fit(lead + withoutMarkup(task)),
    note && colours.dim(fit(note)),
    stateLabel && paint(fit(question ? `${stateLabel}: ${question}` : stateLabel)),
    command && colours.dim(fit(command)),
  ].flatMap((line) => line || [])
}

function nextCommand({ state, session, handoff, taskSource }: NowRow): string | null {
  if (handoff && taskSource === 'handoff') return `baton resume ${handoff.id.slice(0, ID_CHARS)}`
  if (!session) return null
  const verb = state === 'idle' ? 'resume' : state === 'needs-recovery' ? 'recover' : 'show'
  return `baton ${verb} ${session.shortId}`
}
