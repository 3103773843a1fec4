import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { freePath } from '../../dialects/team/names'
import { listBranches, literal, openGit, readLayout, readStatus } from '../../git'
import {
  commitOf,
  fetchBranch,
  isAncestor,
  isBranchName,
  pushBranch,
  remoteRef,
} from '../git/remote'
import { ProgramError } from '../git/run-program'
import { isPrivate, readWork } from '../git/work'
import { openWriter, signedBy, type Writer } from '../git/writer'
import { withScratchFolder } from '../memory/objects'
import { withoutKeys } from '../trouble'
import { type Team, today } from '../workspace/team'

export interface SavedCore {
  /** The branch that the work was on. */
  from: string
  branch: string
  isMarkdownOnly: boolean
  pr: number | null
}

const SHARED_BRANCHES = ['develop', 'main', 'master']

const isShared = ({ config }: Team, branch: string): boolean =>
  [...SHARED_BRANCHES, config.core.base].includes(branch)

/** The branch, if the core has uncommitted changes or is ahead of its base. Changes nothing. */
export async function unsavedBranch(team: Team, folder: string): Promise<string | null> {
  const { branch, head, files } = await readWork(
    openGit(folder, { environment: team.machine.env }),
    true,
  )
  if (branch === null || head === null || files.length > 0) return branch
  const git = openWriter(folder, team.machine)
  const base = await commitOf(
    git,
    remoteRef(isShared(team, branch) ? branch : team.config.core.base),
  )
  return base === null || (await isAncestor(git, head, base)) ? null : branch
}

/** Commits the core's work, puts it on top of the remote base and pushes it. Never by force. */
export async function saveCore(
  team: Team,
  folder: string,
  from: string,
  message: string,
): Promise<SavedCore> {
  const git = openWriter(folder, team.machine, team.context.signal)
  const { base } = team.config.core
  const { operation } = await readLayout(git)
  if (operation) throw new BatonError('git', `a ${operation} is in progress`)
  const baseTip = (await isBranchName(git, base)) ? await fetchBranch(git, base) : null
  if (baseTip === null) throw new BatonError('git', `origin has no branch ${base}`)

  const branch = isShared(team, from) ? await startBranch(team, git) : from
  await commitWork(team, git, message)
  const published = await fetchBranch(git, branch)
  // From a shared branch, only what its remote lacks is the user's work.
  const fork = branch === from ? baseTip : ((await commitOf(git, remoteRef(from))) ?? baseTip)
  const tip = await combineAside(team, git, { baseTip, fork, published })
  await git.run(['checkout', '--quiet', '--no-overwrite-ignore', '-B', branch, tip])
  await pushBranch(git, tip, branch)

  const names = ['diff', '--name-only', '--no-renames', '-z', `${baseTip}...${tip}`]
  const files = (await git.run(names)).stdout.split('\0').filter(Boolean)
  return {
    from,
    branch,
    pr: null,
    isMarkdownOnly: files.length > 0 && files.every((file) => file.endsWith('.md')),
  }
}

async function startBranch(team: Team, git: Writer): Promise<string> {
  const taken = (await listBranches(git)).map(({ name }) => name.replace(/^origin\//, ''))
  const branch = freePath(`dev/${team.me.author}/handoff-${today(team)}`, (name) =>
    taken.includes(name),
  )
  await git.run(['checkout', '--quiet', '--no-track', '-b', branch])
  return branch
}

async function commitWork(team: Team, git: Writer, message: string): Promise<void> {
  const { files } = await readStatus(git)
  if (files.every((file) => isPrivate(file.path))) return
  await git.run(['add', '--all'])
  const kept = files
    .filter((file) => isPrivate(file.path))
    .map((file) => literal(file.path.replace(/\/$/, '')))
  if (kept.length > 0) await git.run(['reset', '--quiet', '--', ...kept])
  const { stdout: changes } = await git.run(['diff', '--cached', '--unified=0'])
  const added = changes
    .split('\n')
    .filter((line) => line.startsWith('+'))
    .join('\n')
  if (withoutKeys(team, added) !== added)
    throw new BatonError('refused', 'a changed file holds your key')
  const options = { input: message, env: signedBy(team.me), runsHooks: true }
  await git.run(['commit', '--quiet', '--file=-'], options)
}

/**
 * Rebases, else merges, in a worktree that is thrown away, so that a conflict never reaches the
 * user's own. What is already pushed is only ever merged.
 */
function combineAside(
  team: Team,
  git: Writer,
  { baseTip, fork, published }: { baseTip: string; fork: string; published: string | null },
): Promise<string> {
  return withScratchFolder(async (scratch) => {
    const aside = openWriter(path.join(scratch, 'core'), team.machine)
    // With this setting a rebase would also move the user's other branches.
    const ownBranchOnly = { GIT_CONFIG_KEY_0: 'rebase.updateRefs', GIT_CONFIG_VALUE_0: 'false' }
    const env = { ...signedBy(team.me), ...ownBranchOnly, GIT_CONFIG_COUNT: '1' }
    const succeeds = (...args: string[]): Promise<boolean> =>
      aside.run(args, { env }).then(
        () => true,
        async (error: unknown) => {
          if (!(error instanceof ProgramError)) throw error
          await aside.run([args[0] ?? '', '--abort'], { accept: [0, 128] })
          return false
        },
      )

    await git.run(['worktree', 'add', '--quiet', '--detach', aside.folder, 'HEAD'])
    try {
      const isRebased = published === null && (await succeeds('rebase', '--onto', baseTip, fork))
      for (const other of isRebased ? [] : [published ?? [], baseTip].flat()) {
        const merge = ['merge', '--ff', '--message', `Merge ${team.config.core.base}`, other]
        if (!(await succeeds(...merge)))
          throw new BatonError('conflict', `it conflicts with ${team.config.core.base}`)
      }
      return await aside.line(['rev-parse', 'HEAD'])
    } finally {
      await git.run(['worktree', 'remove', '--force', aside.folder])
    }
  })
}
