import { z } from 'zod'
import { findProgram, runnable } from '../../system/programs'
import { ProgramError, runProgram } from '../../system/run-program'
import type { Team } from '../workspace/team'

/** Runs GitHub's `gh`, and gives what it printed. */
export type Gh = (...args: string[]) => Promise<string>

const SILENCE_MS = 30_000
const NO_PROMPTS = { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', GIT_TERMINAL_PROMPT: '0' }
/** Auto-merge needs branch protection. Without it there is nothing to wait for. */
const NOTHING_TO_WAIT_FOR = /auto.?merge is not allowed|protected branch rules|clean status/i

const PullRequests = z.array(z.object({ number: z.number(), baseRefName: z.string().optional() }))

/** Null where `gh` is not installed. */
export function openGh({ machine, context }: Team, cwd: string): Gh | null {
  const installed = findProgram('gh', machine)
  if (installed === null) return null
  const options = { cwd, env: { ...machine.env, ...NO_PROMPTS }, silenceMs: SILENCE_MS }
  return async (...words) => {
    const [program, ...args] = runnable(installed, words)
    const ran = await runProgram(program, args, { ...options, signal: context.signal })
    if (ran.exitCode === 0) return ran.stdout.toString()
    const lines = ran.stderr.split('\n').filter(Boolean)
    const message = `gh ${words.slice(0, 2).join(' ')} failed: ${lines[0] ?? 'no answer'}`
    throw new ProgramError('unavailable', message, lines)
  }
}

const firstOf = (json: string): z.infer<typeof PullRequests>[number] | undefined =>
  PullRequests.parse(JSON.parse(json))[0]

/** The open pull request of a branch. With no `repo`, `gh` goes by its folder. */
export async function findPullRequest(
  gh: Gh,
  repo: string | null,
  branch: string,
): Promise<number | null> {
  const where = repo === null ? [] : ['--repo', repo]
  return (
    firstOf(await gh('pr', 'list', ...where, '--head', branch, '--json', 'number'))?.number ?? null
  )
}

/** Reuses the branch's open pull request, pointing it at the right base, or opens one. */
export async function ensurePullRequest(
  gh: Gh,
  { branch, base, title, body }: Record<'branch' | 'base' | 'title' | 'body', string>,
): Promise<number> {
  const listing = ['--head', branch, '--state', 'open', '--json', 'number,baseRefName']
  const open = firstOf(await gh('pr', 'list', ...listing))
  if (open && open.baseRefName !== base) await gh('pr', 'edit', String(open.number), '--base', base)
  if (open) return open.number
  const texts = ['--title', title, '--body', body]
  const url = await gh('pr', 'create', '--base', base, '--head', branch, ...texts)
  const number = /\/(\d+)$/.exec(url.trim())?.[1]
  if (number) return Number(number)
  throw new ProgramError('unavailable', 'gh pr create printed no pull request', [url])
}

export async function mergePullRequest(gh: Gh, number: number): Promise<'queued' | 'merged'> {
  try {
    await gh('pr', 'merge', String(number), '--auto', '--merge')
    return 'queued'
  } catch (error) {
    if (!(error instanceof ProgramError && NOTHING_TO_WAIT_FOR.test(error.message))) throw error
    await gh('pr', 'merge', String(number), '--merge')
    return 'merged'
  }
}
