// A word that is one of the repository's branches or commits needs no label.
import { existsSync } from 'node:fs'
import path from 'node:path'
import type { HandoffContent } from '../../../../shared/models/handoff'
import type { GitWord, GitWords } from '../../dialects/dialect'
import { branchFrom, commitFrom } from '../../dialects/freeform/git-words'
import { type Branch, findBranch, listBranches } from '../../git/branches'
import { findCommits } from '../../git/commits'
import { listCommits } from '../../git/history'
import { resolveCommit } from '../../git/objects'
import { type Git, GitError, openGit } from '../../git/open'
import { gitFoldersOf, historyFiles, historyStamp } from '../../projects/repository'
import { relativeInside } from '../../system/files'
import { createStampedCache } from '../../validate/cache'

const MAX_EDITS = 200
const MAX_COMMITS_BACK = 1000
const GIT_TIMEOUT_MS = 10_000

/** The versions of one file are read in a row, and put the same questions to git. */
const branchLists = createStampedCache<Branch[]>(20)
const tipLists = createStampedCache<(string | null | undefined)[]>(20)

/** Chooses an unlabelled branch and commit again, with what git knows. Outside a repository it changes nothing. */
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
    const [branches, commits] = await Promise.all([
      words.branches.length > 0 && checkBranches(git, stamp, words.branches),
      words.commits.length > 0 && checkCommits(git, stamp, file, words.commits),
    ])
    const { isCommitUnlabelled: _, ...rest } = content
    return {
      ...(commits ? { ...rest, ...commitFrom(commits) } : content),
      ...(branches && { branch: branchFrom(branches) }),
    }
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

/** A branch that was merged may be gone, so a word that is none stays in the running. */
async function checkBranches(git: Git, stamp: string, words: GitWord[]): Promise<GitWord[]> {
  const branches = await branchLists(git.folder, stamp, () => listBranches(git))
  return words.map(({ name, clues }) => {
    const kind = findBranch(branches, name) ? 'a branch' : 'no branch'
    const known = existsSync(path.join(git.folder, name)) ? 'a file' : kind
    return { name, clues: [...clues, `git: ${known}${clues.includes('trunk') ? ', trunk' : ''}`] }
  })
}

async function checkCommits(
  git: Git,
  stamp: string,
  file: string,
  words: GitWord[],
): Promise<GitWord[]> {
  const commits = await findCommits(git, [...new Set(words.map(({ name }) => name))])
  // HEAD, and what HEAD was each time that the file was committed.
  const tips =
    commits.length === 0
      ? []
      : await tipLists(file, stamp, async () => {
          const paths = [relativeInside(git.folder, file) ?? '']
          const edits = await listCommits(git, { paths, limit: MAX_EDITS, depth: MAX_COMMITS_BACK })
          return [await resolveCommit(git, 'HEAD'), ...edits.map(({ parents }) => parents[0])]
        })
  return words.map(({ name, clues }) => {
    const at = commits.findIndex(({ sha }) => sha.startsWith(name))
    const newest = tips.includes(commits[0]?.sha) ? 'the newest, and once HEAD' : 'the newest'
    return {
      name,
      clues: [...clues, `git: ${at === -1 ? 'no commit' : at > 0 ? 'an older commit' : newest}`],
    }
  })
}
