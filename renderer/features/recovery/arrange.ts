import { groupBy } from '../../../shared/group-by'
import type { DraftItem, Edit, OtherChange, Recovery } from '../../../shared/models/recovery'

/** The edits of one file that share a verdict. */
export interface EditGroup {
  key: string
  edits: Edit[]
  last: Edit
  /** Its line in the prompt, if it has one. */
  item: DraftItem | undefined
}

export interface Arrangement {
  edits: EditGroup[]
  /** Edits that the session itself replaced or made up for. */
  superseded: EditGroup[]
  otherChanges: (OtherChange & { item: DraftItem | undefined })[]
  /** The items that stand in no row about a file. */
  items: DraftItem[]
}

/** Joins each file's line in the prompt to the edits or the change that it is about. */
export function arrange({
  edits,
  otherChanges,
  items,
}: Pick<Recovery, 'edits' | 'otherChanges' | 'items'>): Arrangement {
  const unused = new Set(items)
  function take(path: string, fits: (item: DraftItem) => boolean): DraftItem | undefined {
    const item = items.find((each) => each.path === path && unused.has(each) && fits(each))
    if (item) unused.delete(item)
    return item
  }

  const byKey = groupBy(edits, (edit) => `${edit.isSuperseded} ${edit.verdict} ${edit.path}`)
  // A file has one line in the prompt, which goes to its latest edits. The newest come first, as there.
  const groups = [...byKey]
    .flatMap(([key, own]) => own.slice(-1).map((last) => ({ key, edits: own, last })))
    .sort((a, b) => edits.indexOf(b.last) - edits.indexOf(a.last))
    .map((group) => ({
      ...group,
      item: group.last.isSuperseded
        ? undefined
        : take(group.last.path, ({ section }) => section !== 'otherChanges'),
    }))
  return {
    edits: groups.filter(({ last }) => !last.isSuperseded),
    superseded: groups.filter(({ last }) => last.isSuperseded),
    otherChanges: otherChanges.map((change) => ({
      ...change,
      item: take(change.path, ({ section }) => section === 'otherChanges'),
    })),
    items: [...unused],
  }
}
