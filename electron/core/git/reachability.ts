import type { Git } from './run'

/** The commits that these have and `tip` lacks, themselves included. All are full ids. */
export async function commitsOutside(
  git: Git,
  commits: readonly string[],
  tip: string,
): Promise<Set<string>> {
  const input = [...commits, `^${tip}`, ''].join('\n')
  const { stdout } = await git.run(['rev-list', '--stdin'], { input })
  return new Set(stdout.split('\n').filter(Boolean))
}

/** Where `tip` stood at a time, by the dates of its first parents. */
export async function commitAt(git: Git, tip: string, atMs: number): Promise<string | null> {
  const before = `--min-age=${Math.floor(atMs / 1000)}`
  const { stdout } = await git.run(['rev-list', '-1', '--first-parent', before, tip, '--'])
  return stdout.trim() || null
}

export async function mergeBase(git: Git, one: string, other: string): Promise<string | null> {
  // Exit code 1 means that the histories are unrelated.
  const { stdout } = await git.run(['merge-base', one, other], { accept: [0, 1] })
  return stdout.trim() || null
}
