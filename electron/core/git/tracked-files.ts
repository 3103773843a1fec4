import type { Git } from './run'

/** Every path in the index, whether or not it is still on disk. */
export async function trackedFiles(git: Git): Promise<string[]> {
  const { stdout } = await git.run(['ls-files', '-z'])
  // A file with a conflict is listed once for each side.
  return stdout.split('\0').filter((path, index, paths) => path && path !== paths[index - 1])
}
