import type { GitWriter } from '../../git/open'
import { replaceFile } from '../../system/replace-file'
import { readHandoffText } from '../inbox/handoff-file'
import { commitHandoff } from '../memory/commit'
import { exchange } from '../memory/exchange'
import { inMemory } from '../workspace/memory-files'
import { type Team, withLock } from '../workspace/team'
import { allDeliveries, changeDelivery, findDelivery } from './deliveries'
import { isInCommit, withdrawDismissed } from './dismiss'

/**
 * Pulls, and may push what is committed. `commit` adds to that first. Returns why the working tree
 * stayed behind, if it did.
 */
export function shareMemory(
  team: Team,
  pushes: boolean,
  commit?: (git: GitWriter, branch: string) => Promise<void>,
): Promise<string | null> {
  return exchange(team, {
    pushes,
    async prepare(git, branch) {
      await withdrawDismissed(team, git, branch)
      await commit?.(git, branch)
    },
    onSettled: (...news) => settleDeliveries(team, ...news),
  })
}

/** Commits a handoff if that is still to do, then pulls and pushes. */
export function pushHandoff(team: Team, id: string, message: string): Promise<string | null> {
  return shareMemory(team, true, (git, branch) =>
    commitHandoff(git, branch, findDelivery(team, id), { me: team.me, message }),
  )
}

export function editHandoff(team: Team, id: string, edit: (text: string) => string): Promise<void> {
  return withLock(team, 'files', async () => {
    const { file } = findDelivery(team, id)
    await replaceFile(inMemory(team.memory, file), edit(readHandoffText(team, file)))
  })
}

/** A handoff also gets through with a later one, or when the user pushes by hand. */
async function settleDeliveries(
  team: Team,
  git: GitWriter,
  renames: ReadonlyMap<string, string>,
  upstream: string | null,
): Promise<void> {
  for (const { id, file: before, push } of allDeliveries(team)) {
    if (push.state === 'done') continue
    const file = renames.get(before) ?? before
    if (file !== before) {
      // The graph knows a handoff by its name.
      await changeDelivery(team, id, ({ graph }) => ({
        file,
        graph: graph.state === 'done' ? { state: 'waiting' } : graph,
      }))
    }
    if (await isInCommit(team, git, upstream, findDelivery(team, id))) {
      // A push can arrive although it seemed to fail, and is then beyond withdrawing.
      await changeDelivery(team, id, { push: { state: 'done' }, isWithdrawn: false })
    }
  }
}
