// The steps of one piece of work put the same questions to git. Within one look, each is asked once.
import { AsyncLocalStorage } from 'node:async_hooks'

interface Kept {
  value: unknown
  /** Baton's own writing of files does not change it. */
  outlastsWriting?: boolean
  release?: () => void
}

interface Look {
  kept: Map<string, Kept>
  /** A timer that was set during a look still carries it afterwards. */
  isOver: boolean
}

const looks = new AsyncLocalStorage<Look>()

function openLook(): Look | undefined {
  const look = looks.getStore()
  return look?.isOver ? undefined : look
}

/** For work that is short and changes no repository. Inside another look, it joins that one. */
export async function inOneLook<Result>(work: () => Promise<Result>): Promise<Result> {
  if (openLook()) return work()
  const look: Look = { kept: new Map(), isOver: false }
  try {
    return await looks.run(look, work)
  } finally {
    look.isOver = true
    for (const { release } of look.kept.values()) release?.()
  }
}

/** For starting work that has nothing to do with the look. */
export const outsideLook = (start: () => void): void => looks.exit(start)

/** What this look has under the key, which is made on first use. Undefined outside a look. */
export function keptInLook<Value>(
  key: string,
  make: () => Kept & { value: Value },
): Value | undefined {
  const kept = openLook()?.kept
  if (kept && !kept.has(key)) kept.set(key, make())
  return kept?.get(key)?.value as Value | undefined
}

/** After Baton has written files, or has waited while the user could change anything. */
export function lookAgain(after: 'writing' | 'waiting'): void {
  const kept = openLook()?.kept ?? new Map<string, Kept>()
  for (const [key, { outlastsWriting, release }] of kept) {
    if (after === 'writing' && outlastsWriting) continue
    release?.()
    kept.delete(key)
  }
}
