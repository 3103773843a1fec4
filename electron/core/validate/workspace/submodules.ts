import memoize from 'memoize'
import { Source } from '../source/source'
import { code } from '../wording'
import type { Submodule, WorkingTree } from './working-tree'

/** A submodule's file, under the path that the outer project knows it by. */
export const underPath = (path: string, source: Source | null): Source | null =>
  source && new Source(path, source.text, source.opaque)

/** Makes the files of the submodules that are checked out part of a tree. */
export function withSubmodules(
  submodules: Submodule[],
  own: Omit<WorkingTree, 'submodules' | 'submoduleOf'>,
): WorkingTree {
  const submoduleOf: WorkingTree['submoduleOf'] = (path) =>
    submodules.find((one) => path.startsWith(`${one.path}/`))
  const placeOf = (path: string): { tree: WorkingTree; inner: string } | null => {
    const submodule = submoduleOf(path)
    return submodule?.tree
      ? { tree: submodule.tree, inner: path.slice(submodule.path.length + 1) }
      : null
  }
  const readInner = memoize((path: string) => {
    const place = placeOf(path)
    return place && underPath(path, place.tree.read(place.inner))
  })
  for (const { path, tree } of submodules)
    for (const inner of tree?.paths ?? []) own.paths.add(`${path}/${inner}`)
  const absent = submodules.filter(({ tree }) => !tree).map(({ path }) => code(path))
  return {
    ...own,
    submodules: new Map(submodules.map((one) => [one.path, one])),
    submoduleOf,
    isComplete: own.isComplete && submodules.every(({ tree }) => tree?.isComplete),
    notes: absent.length > 0 ? [`Submodules that are not checked out: ${absent.join(', ')}.`] : [],
    read: (path) => (placeOf(path) ? readInner(path) : own.read(path)),
    load: async (path) => (placeOf(path) ? readInner(path) : own.load(path)),
    async search(words) {
      const matches = await own.search(words)
      for (const { path, tree } of submodules) {
        for (const [word, files] of (await tree?.search(words)) ?? [])
          for (const inner of files) matches.get(word)?.add(`${path}/${inner}`)
      }
      return matches
    },
    isIgnored: (path) => {
      const place = placeOf(path)
      return place ? place.tree.isIgnored(place.inner) : own.isIgnored(path)
    },
  }
}
