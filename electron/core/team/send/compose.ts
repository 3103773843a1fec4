import { existsSync } from 'node:fs'
import { BatonError } from '../../../../shared/errors'
import { formatCount } from '../../../../shared/format/amount'
import type { Person } from '../../../../shared/models/team'
import type { SendPreview, TeamDraft } from '../../../../shared/models/team-sending'
import { type Address, addressTo, splitAddress } from '../../dialects/team/address'
import { asOneLine } from '../../dialects/team/escapes'
import { freePath, handleOf, pathOf } from '../../dialects/team/names'
import { writeTeamHandoff } from '../../dialects/team/write'
import { HIDDEN } from '../../secrets'
import { hideFromTeam } from '../secrets'
import { inMemory } from '../workspace/memory-files'
import { type Team, today } from '../workspace/team'
import { WITHDRAWN_ENDING } from './deliveries'
import { readRepositories } from './repo-state'

export interface Composed extends SendPreview {
  topic: string
  date: string
}

const MAX_TOPIC_CHARACTERS = 200
/** The same as a page can hold. */
const MAX_DRAFT_CHARACTERS = 90_000

export async function compose(
  team: Team,
  given: TeamDraft,
  folder: string | null,
): Promise<Composed> {
  if (JSON.stringify(given).length > MAX_DRAFT_CHARACTERS) {
    throw new BatonError('bad-input', 'The handoff is over 90,000 characters. Shorten it.')
  }
  const draft = await hideFromTeam(team, given, folder)
  const { topic, recipient, unknown } = addressOf(team, draft)
  const { rows: repos, commits, project, notes } = await readRepositories(team, folder)
  const date = today(team)
  const text = writeTeamHandoff({
    ...draft,
    topic,
    date,
    author: team.me.name,
    recipient: recipient?.handle ?? null,
    project,
    repos,
    commits,
  })
  const countHidden = (value: TeamDraft): number => JSON.stringify(value).split(HIDDEN).length
  const hidden = countHidden(draft) - countHidden(given)
  return {
    topic,
    date,
    file: freeFile(team, date, topic),
    text,
    recipient,
    unknownName: unknown,
    repos,
    notes: [
      ...(unknown ? [`${unknown} is not in memory/people/, so this is saved unaddressed.`] : []),
      ...namesakeNotes(team, recipient),
      ...(hidden > 0 ? [`${formatCount(hidden, 'secret')} hidden.`] : []),
      ...notes,
    ],
  }
}

/** A dismissed handoff keeps its name, since it can come back. */
export const freeFile = ({ me, memory }: Team, date: string, topic: string): string =>
  freePath(pathOf(date, me.author, topic), (file) =>
    [file, file + WITHDRAWN_ENDING].some((name) => existsSync(inMemory(memory, name))),
  )

/** "to ana" reaches only one of two Anas, so the sender learns which. */
function namesakeNotes({ people, me }: Team, recipient: Person | null): string[] {
  const others = people.filter(
    ({ handle, name }) =>
      handleOf(name) === recipient?.handle && ![recipient.handle, me.handle].includes(handle),
  )
  return others.map(
    ({ handle, name }) => `This goes to ${recipient?.name ?? ''}. ${name} is "${handle}".`,
  )
}

function addressOf({ people }: Team, draft: TeamDraft): Address {
  const typed = asOneLine(draft.topic)
  const address =
    draft.recipient === null
      ? splitAddress(typed, people)
      : addressTo(typed, asOneLine(draft.recipient), people)
  if (address.topic === '') throw new BatonError('bad-input', 'A handoff needs a topic.')
  if (address.topic.length > MAX_TOPIC_CHARACTERS) {
    throw new BatonError(
      'bad-input',
      'The topic is over 200 characters. Move the rest to the briefing.',
    )
  }
  if (draft.briefing.trim() !== '') return address
  throw new BatonError('bad-input', 'A handoff needs a briefing. A sentence or two will do.')
}
