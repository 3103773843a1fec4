// A word that is one of the repository's branches or commits needs no label.
import { existsSync } from 'node:fs'
import path from 'node:path'
import type { HandoffContent } from '../../../../shared/models/handoff'
import type { GitWord, GitWords } from '../../dialects/dialect'
import { type Branch, findBranch, listBranches } from '../../git/branches'
import { findCommits } from '../../git/commits'
import { listCommits } from '../../git/history'
import { resolveCommit } from '../../git/objects'
import { type Git, GitError, openGit } from '../../git/open'
import { gitFoldersOf, historyFiles, historyStamp } from '../../projects/repository'
import { relativeInside } from '../../system/files'
import { createStampedCache } from '../../validate/cache'

const TRUNK = /^(?:main|master|trunk|dev|develop)$/
const MAX_EDITS = 200
const MAX_COMMITS_BACK = 1000
const GIT_TIMEOUT_MS = 10_000

/** The versions of one file are read in a row, and put the same questions to git. */
const branchLists = createStampedCache<Branch[]>(20)
const tipLists = createStampedCache<(string | null | undefined)[]>(20)

/** Fills the branch and the commit where the file labels none. Outside a repository it changes nothing. */
export async function withGitWords(
  file: string,
  content: HandoffContent,
  words: GitWords,
): Promise<HandoffContent> {
  const root = worktreeAbove(file)
  if (root === null) return content
  const git = openGit(root, { timeoutMs: GIT_TIMEOUT_MS })
  const stamp = historyStamp(historyFiles([root]))
  try {
    const [branch, commit] = await Promise.all([
      content.branch ?? namedBranch(git, stamp, words.branches),
      content.commit === null ? namedCommit(git, stamp, file, words.commits) : null,
    ])
    return { ...content, branch, ...(commit !== null && { commit, isCommitUnlabelled: true }) }
  } catch (error) {
    // Reading a history and validating both report why git fails here.
    if (error instanceof GitError) return content
    throw error
  }
}

function worktreeAbove(file: string): string | null {
  const folder = path.dirname(file)
  if (folder === file) return null
  return gitFoldersOf(folder) ? folder : worktreeAbove(folder)
}

/** The header's first, else the only one elsewhere. A trunk is named for many reasons, so it comes last. */
async function namedBranch(git: Git, stamp: string, words: GitWord[]): Promise<string | null> {
  if (words.length === 0) return null
  const branches = await branchLists(git.folder, stamp, () => listBranches(git))
  const real = words.filter(
    ({ name }) => findBranch(branches, name) && !existsSync(path.join(git.folder, name)),
  )
  const topics = real.filter(({ name }) => !TRUNK.test(name))
  const inHeader = [...topics, ...real].find(({ isInHeader }) => isInHeader)
  const [only, ...others] = new Set(topics.map(({ name }) => name))
  return inHeader?.name ?? (others.length === 0 ? (only ?? null) : null)
}

/** The newest that was HEAD when the file was written, or else the newest in its header. */
async function namedCommit(
  git: Git,
  stamp: string,
  file: string,
  words: GitWord[],
): Promise<string | null> {
  if (words.length === 0) return null
  const names = words.map(({ name }) => name)
  const real = (await findCommits(git, names)).flatMap(({ sha }) =>
    words.flatMap((word) => (sha.startsWith(word.name) ? { ...word, sha } : [])),
  )
  const [newest] = real
  if (!newest) return null
  const tips = await tipLists(file, stamp, async () => {
    const paths = [relativeInside(git.folder, file) ?? '']
    const edits = await listCommits(git, { paths, limit: MAX_EDITS, depth: MAX_COMMITS_BACK })
    return [await resolveCommit(git, 'HEAD'), ...edits.map(({ parents }) => parents[0])]
  })
  return (
    (tips.includes(newest.sha) ? newest : real.find(({ isInHeader }) => isInHeader))?.name ?? null
  )
}
