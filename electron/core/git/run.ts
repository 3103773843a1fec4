// For the hooks and the doctor, which still pass argument lists of their own. It goes when they stop.
import { type Git as Handle, type GitOptions, openGit as openHandle } from './open'
import { runGit } from './runner'

export { GitError } from './open'

export interface Git extends Handle {
  run: (args: readonly string[]) => Promise<{ stdout: string }>
}

export function openGit(folder: string, options?: GitOptions): Git {
  const git = openHandle(folder, options)
  return { ...git, run: async (args) => ({ stdout: await runGit(git, args) }) }
}
