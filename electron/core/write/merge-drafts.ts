// Lays what the user changed in a prefilled draft over a fresh one, so that its facts stay live.
import type { HandoffDraft, Memory } from '../../../shared/models/writing'
import { likeliestSource, ownWords, withOwnWords } from '../prompt/own-words'

/** One field, or the whole draft: as it was prefilled, as the user left it, and as it is prefilled now. */
interface Versions<Value> {
  prefilled: Value
  edited: Value
  fresh: Value
}

export function mergeDrafts(drafts: Versions<HandoffDraft>): HandoffDraft {
  const pick = <Value>(get: (draft: HandoffDraft) => Value): Versions<Value> => ({
    prefilled: get(drafts.prefilled),
    edited: get(drafts.edited),
    fresh: get(drafts.fresh),
  })
  const all = pick((draft) => new Set(Object.values(listsIn(draft)).flat()))
  const outdated = new Set([...all.prefilled].filter((text) => !all.fresh.has(text)))
  const names = Object.keys(listsIn(drafts.fresh)) as ListName[]
  const lists = names.map(
    (name) =>
      [
        name,
        mergeList(
          pick((draft) => draft[name]),
          outdated,
        ),
      ] as const,
  )
  return {
    ...drafts.fresh,
    ...Object.fromEntries(lists),
    goal: mergeText(pick(({ goal }) => goal)),
    successCriteria: mergeText(pick(({ successCriteria }) => successCriteria)),
    memories: mergeMemories(pick(({ memories }) => memories)),
  }
}

type ListName = Exclude<keyof HandoffDraft, 'goal' | 'successCriteria' | 'memories'>

function listsIn(draft: HandoffDraft): Record<ListName, string[]> {
  const { goal: _goal, successCriteria: _criteria, memories: _memories, ...lists } = draft
  return lists
}

function mergeText({ prefilled, edited, fresh }: Versions<string | null>): string | null {
  if (edited === prefilled) return fresh
  if (fresh === prefilled || edited === null || prefilled === null) return edited
  if (!likeliestSource(edited, [{ text: prefilled }])) return edited
  return withOwnWords(fresh ?? '', ownWords(prefilled, edited)).trim() || null
}

/** `outdated`: what no list has any more, wherever the user moved it. */
function mergeList(
  { prefilled, edited, fresh }: Versions<string[]>,
  outdated: ReadonlySet<string>,
): string[] {
  const [before, typed, now] = [new Set(prefilled), new Set(edited), new Set(fresh)]
  const changed = prefilled.filter((text) => !typed.has(text)).map((text) => ({ text }))
  const news = fresh.filter((text) => !before.has(text)).map((text) => ({ text }))
  const take = (item = news[0]): string[] =>
    item ? news.splice(news.indexOf(item), 1).map(({ text }) => text) : []
  const merged = edited.flatMap((text) => {
    if (now.has(text)) return text
    if (before.has(text) || outdated.has(text)) return take()
    const source = likeliestSource(text, changed)?.text
    if (source === undefined || now.has(source)) return text
    const words = ownWords(source, text)
    const successor = likeliestSource(source, news)
    return (
      withOwnWords(successor ? take(successor).join() : '', words).replace(/^[\s,;:]+/, '') || []
    )
  })
  return [...new Set([...merged, ...news.map(({ text }) => text)])]
}

/** One that the user marked or wrote is theirs, whatever the session has said since. */
function mergeMemories({ prefilled, edited, fresh }: Versions<Memory[]>): Memory[] {
  const isIn = (memories: Memory[], { text }: Memory): boolean =>
    memories.some((other) => other.text === text)
  return [
    ...edited.filter((one) => one.isKept || isIn(fresh, one) || !isIn(prefilled, one)),
    ...fresh.filter((one) => !isIn(prefilled, one) && !isIn(edited, one)),
  ]
}
