import type { Git } from './run'

/** Those of the paths that the ignore rules match. They need not exist. */
export async function ignoredPaths(git: Git, paths: readonly string[]): Promise<Set<string>> {
  const input = paths.map((path) => `./${path}\0`).join('')
  // Exit code 1 means none. At a path beyond a symbolic link git stops with 128, keeping its answers so far.
  const { stdout } = await git.run(['check-ignore', '--no-index', '-z', '--stdin'], {
    input,
    accept: [0, 1, 128],
  })
  return new Set(stdout.split('\0').flatMap((path) => path.slice('./'.length) || []))
}
