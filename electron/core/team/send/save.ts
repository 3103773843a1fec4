import { createHash } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { BatonError } from '../../../../shared/errors'
import type { TeamDraft } from '../../../../shared/models/team-sending'
import type { Delivery } from '../../archive/record-kinds'
import { indexLine } from '../../dialects/team/index-file'
import { idOf, INDEX_PATH } from '../../dialects/team/names'
import { bytesInMemory } from '../../system/byte-source'
import { causeOf } from '../../system/files'
import { writeNewFile } from '../../system/new-file'
import { cardOf } from '../inbox/handoff-file'
import { addIndexLine } from '../memory/index-text'
import { inMemory } from '../workspace/memory-files'
import { type Team, withLock } from '../workspace/team'
import { compose, freeFile } from './compose'
import { addDelivery, allDeliveries } from './deliveries'

const WAITING = { state: 'waiting' } as const

/** Writes the file and its index line, or neither. */
export async function saveHandoff(
  team: Team,
  draft: TeamDraft,
  folder: string | null,
): Promise<Delivery> {
  const { topic, date, text, recipient, notes } = await compose(team, draft, folder)
  const textHash = createHash('sha256').update(text).digest('hex')
  const { author } = team.me
  const line = indexLine({ date, author, topic, recipients: recipient ? [recipient.handle] : [] })

  return withLock(team, 'files', async () => {
    // Someone who repeats a command that failed wants it to get through, not to send it twice.
    const stuck = allDeliveries(team).find(
      (old) =>
        old.textHash === textHash &&
        old.push.state === 'failed' &&
        !old.isWithdrawn &&
        existsSync(inMemory(team.memory, old.file)),
    )
    if (stuck) return stuck

    const file = freeFile(team, date, topic)
    const delivery: Delivery = {
      id: idOf(file) ?? file,
      file,
      folder,
      savedMs: team.context.clock(),
      textHash,
      indexLine: line,
      author,
      recipient: recipient?.handle ?? null,
      card: { ...(await cardOf(team, file, text)), topic },
      notes,
      graph: WAITING,
      push: WAITING,
      publish: WAITING,
      notify: WAITING,
      resolved: 0,
      subgraph: null,
      artifactCount: null,
      artifactUrl: null,
      hasCitedPages: false,
      isNoticeConfirmed: false,
      noticeToApprove: null,
      afterwards: null,
      isDismissed: false,
      isWithdrawn: false,
    }
    await writeBoth(team.memory, file, text, line)
    await addDelivery(team, delivery)
    return delivery
  })
}

async function writeBoth(memory: string, file: string, text: string, line: string): Promise<void> {
  const target = inMemory(memory, file)
  await writeNewFile(target, bytesInMemory(Buffer.from(text)))
  try {
    await addIndexLine(memory, line)
  } catch (cause) {
    rmSync(target)
    if (cause instanceof BatonError) throw cause
    const message = `Cannot write ${INDEX_PATH} in ${memory}: ${causeOf(cause)}. Nothing was saved.`
    throw new BatonError('unwritable', message, { path: memory, cause })
  }
}
