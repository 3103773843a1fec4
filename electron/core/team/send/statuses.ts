import { formatCount } from '../../../../shared/format/amount'
import { firstCharacters } from '../../../../shared/format/team'
import type { Triage } from '../../archive/record-kinds'
import { replaceFile } from '../../system/replace-file'
import { isAllowed } from '../consents'
import { allTriages, putTriage, storedTriage } from '../inbox/records'
import { statusFile } from '../inbox/status-files'
import { commitFiles } from '../memory/commit'
import { hideFromTeam } from '../secrets'
import { troubleOf } from '../trouble'
import { inMemory } from '../workspace/memory-files'
import type { Team } from '../workspace/team'
import { shareMemory } from './share'

const MAX_NOTE_CHARACTERS = 10_000

/**
 * Pushes the statuses that the senders have not been told: all of them if pushing is allowed, and
 * else those of `allowedIds`. Returns why it could not.
 */
export async function pushStatuses(
  team: Team,
  allowedIds: readonly string[] = [],
): Promise<string[]> {
  const untold = [...allTriages(team)].filter(([, { isUntold }]) => isUntold)
  const pushesAll = untold.length > 0 && (await isAllowed(team, 'push'))
  const chosen = untold.filter(([id]) => pushesAll || allowedIds.includes(id))
  if (chosen.length === 0) return []
  try {
    const files = new Map(
      await Promise.all(chosen.map(([id, triage]) => fileFor(team, id, triage))),
    )
    await shareMemory(team, true, async (git, branch) => {
      for (const [file, content] of files) await replaceFile(inMemory(team.memory, file), content)
      const message = `Status of ${formatCount(files.size, 'handoff')} from ${team.me.handle}`
      await commitFiles(git, branch, files, { me: team.me, message })
    })
  } catch (error) {
    return [(await troubleOf(team, 'The sender has not been told yet', error)).message]
  }
  await team.context.archive.write(() => {
    for (const [id, { changedMs }] of chosen) {
      const now = storedTriage(team, id)
      if (now?.changedMs === changedMs) putTriage(team, id, { ...now, isUntold: false })
    }
  })
  team.context.changed('team')
  return []
}

async function fileFor(team: Team, id: string, triage: Triage): Promise<[string, Buffer]> {
  const { status, readDate, changedMs } = triage
  const hidden = await hideFromTeam(team, triage.note)
  const note = hidden && firstCharacters(hidden, MAX_NOTE_CHARACTERS)
  return statusFile(id, { by: team.me.handle, status, readDate, note, atMs: changedMs })
}
