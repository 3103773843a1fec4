// A handoff that is dismissed before it was pushed must never be. So it leaves the memory's commits
// and index, and its file gets a name that git ignores and that no reader takes for a handoff.
import { appendFileSync, existsSync, mkdirSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import type { Delivery } from '../../archive/record-kinds'
import { freePath, INDEX_PATH } from '../../dialects/team/names'
import { storeBlob } from '../../git/build-commit'
import { blobAt, resolveCommit } from '../../git/objects'
import type { GitWriter } from '../../git/open'
import { remoteRef } from '../../git/remote'
import { gitFoldersOf } from '../../projects/repository'
import { readSmallFile } from '../../system/files'
import { renameOnceReleased } from '../../system/held-files'
import { replaceFile } from '../../system/replace-file'
import { changeMemory } from '../memory/exchange'
import { addIndexLine, readIndexBytes, withoutIndexLine } from '../memory/index-text'
import { uncommitHandoff } from '../memory/uncommit'
import { inMemory, readMemoryBytes } from '../workspace/memory-files'
import { type Team, withLock } from '../workspace/team'
import {
  allDeliveries,
  changeDelivery,
  findDelivery,
  keptFile,
  needsWithdrawing,
  WITHDRAWN_ENDING,
} from './deliveries'

export function dismiss(team: Team, id: string): Promise<void> {
  return withLock(team, 'sending', async () => {
    await changeDelivery(team, id, { isDismissed: true })
    const delivery = findDelivery(team, id)
    if (!needsWithdrawing(delivery)) return
    if (gitFoldersOf(team.memory) === null)
      return withLock(team, 'files', () => setAside(team, delivery))
    try {
      await changeMemory(team, (git, branch) => withdrawDismissed(team, git, branch))
    } catch (error) {
      await changeDelivery(team, id, { isDismissed: false })
      throw error
    }
  })
}

/** Lists a dismissed handoff as unsent again, with its file and index line. */
export function undoDismissal(team: Team, id: string): Promise<void> {
  return withLock(team, 'files', async () => {
    const delivery = findDelivery(team, id)
    if (!delivery.isDismissed) return
    if (!delivery.isWithdrawn) return changeDelivery(team, id, { isDismissed: false })
    const kept = inMemory(team.memory, keptFile(delivery))
    if (!existsSync(kept)) throw new BatonError('not-found', `${kept} is gone.`, { path: kept })
    const file = freePath(delivery.file, (name) => existsSync(inMemory(team.memory, name)))
    renameOnceReleased(kept, inMemory(team.memory, file))
    await changeDelivery(team, id, { file, isDismissed: false, isWithdrawn: false })
    await addIndexLine(team.memory, delivery.indexLine)
  })
}

/** Also runs before each exchange with the remote, for a dismissal that did not get this far. */
export async function withdrawDismissed(team: Team, git: GitWriter, branch: string): Promise<void> {
  for (const delivery of allDeliveries(team).filter(needsWithdrawing)) {
    const upstream = await resolveCommit(git, remoteRef(branch))
    if (await isInCommit(team, git, upstream, delivery)) {
      await changeDelivery(team, delivery.id, { push: { state: 'done' } })
      continue
    }
    await uncommitHandoff(git, team.me, { branch, upstream }, delivery)
    await setAside(team, delivery)
  }
}

/** Whether a commit has this very handoff, and not only one of its name. */
export async function isInCommit(
  team: Team,
  git: GitWriter,
  commit: string | null,
  delivery: Delivery,
): Promise<boolean> {
  const content = readMemoryBytes(team.memory, keptFile(delivery))
  const blob = await blobAt(git, commit, delivery.file)
  return (
    content !== null && blob !== null && blob === (await storeBlob(git, delivery.file, content))
  )
}

async function setAside(team: Team, { id, file, indexLine }: Delivery): Promise<void> {
  const { memory } = team
  const target = inMemory(memory, file)
  ignoreWithdrawnFiles(memory)
  const index = readIndexBytes(memory)
  const kept = withoutIndexLine(index, indexLine)
  if (!kept.equals(index)) await replaceFile(inMemory(memory, INDEX_PATH), kept)
  if (existsSync(target)) renameOnceReleased(target, target + WITHDRAWN_ENDING)
  await changeDelivery(team, id, { isWithdrawn: true })
}

/** Egregore commits with `git add -A`. */
function ignoreWithdrawnFiles(memory: string): void {
  const folders = gitFoldersOf(memory)
  if (folders === null) return
  const [file, pattern] = [path.join(folders.common, 'info', 'exclude'), `*${WITHDRAWN_ENDING}`]
  if (readSmallFile(file)?.split('\n').includes(pattern)) return
  mkdirSync(path.dirname(file), { recursive: true })
  appendFileSync(file, `\n${pattern}\n`)
}
