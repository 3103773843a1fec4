import memoize from 'memoize'
import { lastSeenTips } from '../../git/branches'
import { diffTrees } from '../../git/tree-diff'
import type { PlacedItem } from '../items'
import type { Reference, SymbolName } from '../references/model'
import { isProse } from '../source/kinds'
import type { Source } from '../source/source'
import type { Workspace } from '../workspace'
import { mostSimilar } from '../workspace/similar'
import { type CommitLookup, lookUpCommits } from './commit-lookup'
import { type Statement, statementsOf } from './statement'

/** A workspace with the handoff's statements, and the look-ups that their checks share. */
export interface Inquiry extends Workspace {
  statements: Statement[]
  /** A file of then as it is now, wherever it has moved. Null if it is gone. */
  successorOf: (path: string) => Promise<Source | null>
  /** The code files that have a word now. */
  filesWith: (word: string) => Promise<string[]>
  /** The code files that have changed, as they were. */
  changedThen: () => Promise<Source[]>
  /** Those that have a word now, as they are. */
  changedNow: (word: string) => Promise<Source[]>
  /** Whether some item of the newest entry plainly reports that the name was removed. */
  isSaidGone: (name: Reference) => boolean
  findCommit: CommitLookup
  /** Where a branch that is gone was last seen. */
  lastTipOf: (branch: string) => Promise<string | undefined>
}

const MAX_CHANGED_FILES = 5000
const MAX_SEARCHED_WORDS = 1000
const MAX_RENAME_HOPS = 5

export function openInquiry(workspace: Workspace, items: PlacedItem[]): Inquiry {
  const { tree, past, isHandoff } = workspace
  const statements = statementsOf(workspace, items)
  const references = statements.flatMap((statement) => statement.references)
  const isCode = (path: string): boolean => !isProse(path) && !isHandoff(path)
  const changed = memoize(() => [...past.changed].filter(isCode).slice(0, MAX_CHANGED_FILES))
  const words = new Set(
    references.flatMap((one) => (one.kind === 'symbol' && searchWordOf(one)) || []),
  )
  const gone = statements
    .flatMap((one) => (one.isOpen || one.section === 'earlier' ? [] : one.references))
    .filter(({ intent, isDirect }) => intent === 'removes' && isDirect)
  let search: ReturnType<typeof tree.search> | undefined
  const filesWith: Inquiry['filesWith'] = async (word) => {
    search ??= tree.search([...words].slice(0, MAX_SEARCHED_WORDS))
    return [...((await search).get(word) ?? [])].filter(isCode)
  }
  const tips = memoize(async () => tree.repository && lastSeenTips(tree.repository.git))
  return {
    ...workspace,
    statements,
    successorOf: memoize(async (path: string) =>
      tree.load(tree.paths.has(path) ? path : ((await newPathOf(workspace, path)) ?? path)),
    ),
    filesWith,
    changedThen: memoize(async () =>
      (await Promise.all(changed().map(past.read))).flatMap((source) => source ?? []),
    ),
    async changedNow(word) {
      // Reading the changed files costs less than searching them all, unless that is done already.
      const paths =
        search && words.has(word)
          ? (await filesWith(word)).filter((path) => past.changed.has(path))
          : changed()
      return paths
        .flatMap((path) => tree.read(path) ?? [])
        .filter(({ text }) => text.includes(word))
    },
    isSaidGone: ({ written }) => gone.some((one) => one.written === written),
    findCommit: lookUpCommits(tree.repository),
    lastTipOf: async (branch) => (await tips())?.get(branch),
  }
}

/** What to search the whole project for. Null for a word so common that finding it shows nothing. */
export function searchWordOf({
  name,
  owner,
  isDistinct,
  written,
  intent,
}: Reference<SymbolName>): string | null {
  if (isDistinct) return name
  if (owner !== null) return /^[A-Z]/.test(owner) ? owner : null
  return /^[A-Z]/.test(name) || written.includes('(') || intent === 'adds' || intent === 'removes'
    ? name.replace(/^@.*\//, '')
    : null
}

async function newPathOf(workspace: Workspace, path: string): Promise<string | null> {
  const { tree, past, changes } = workspace
  const renamed = changes?.renames.get(path) ?? (await followCommits(workspace, path))
  if (renamed !== null) return renamed
  const old = await past.read(path)
  return (
    old &&
    mostSimilar(
      old,
      [...past.changed].filter((other) => !past.has(other)),
      tree,
    )
  )
}

/** A file that was renamed and then edited heavily shows as a rename only in the commit that moved it. */
async function followCommits({ tree, history }: Workspace, start: string): Promise<string | null> {
  let path: string | undefined = start
  for (let hop = 0; hop < MAX_RENAME_HOPS && path !== undefined && tree.repository; hop++) {
    const from: string = path
    const commit = (await history.stepsSince(from)).find(({ newBlob }) => newBlob === null)?.commit
    const parent = commit?.parents[0]
    if (!parent || commit.changes.every(({ oldBlob }) => oldBlob !== null)) return null
    const changes = await diffTrees(tree.repository.git, parent, commit.sha)
    path = changes.find(({ renamedFrom }) => renamedFrom === from)?.path
    if (path !== undefined && tree.paths.has(path)) return path
  }
  return null
}
