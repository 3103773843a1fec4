import { existsSync } from 'node:fs'
import { BatonError } from '../../../../shared/errors'
import { formatCount } from '../../../../shared/format/amount'
import type { SendPreview, TeamDraft } from '../../../../shared/models/team-sending'
import { type Address, addressTo, splitAddress } from '../../dialects/team/address'
import { asOneLine } from '../../dialects/team/escapes'
import { freePath, pathOf } from '../../dialects/team/names'
import { writeTeamHandoff } from '../../dialects/team/write'
import { HIDDEN } from '../../secrets'
import { hideFromTeam } from '../secrets'
import { inMemory } from '../workspace/memory-files'
import { type Team, today } from '../workspace/team'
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
  const { rows: repos, project, notes } = await readRepositories(team, folder)
  const date = today(team)
  const text = writeTeamHandoff({
    ...draft,
    topic,
    date,
    author: team.me.name,
    recipient: recipient?.handle ?? null,
    project,
    repos,
  })
  const countHidden = (value: TeamDraft): number => JSON.stringify(value).split(HIDDEN).length
  const hidden = countHidden(draft) - countHidden(given)
  return {
    topic,
    date,
    file: freeFile(team, date, topic),
    text,
    recipient,
    repos,
    notes: [
      ...(unknown ? [`${unknown} is not in memory/people/, so this is saved unaddressed.`] : []),
      ...(hidden > 0 ? [`${formatCount(hidden, 'secret')} hidden.`] : []),
      ...notes,
    ],
  }
}

export const freeFile = ({ me, memory }: Team, date: string, topic: string): string =>
  freePath(pathOf(date, me.author, topic), (file) => existsSync(inMemory(memory, file)))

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
