/** Public handoffs, each credited by its repository, with model-labelled fields. */
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type { FieldLabels } from '../../support/field-labels'
import { tempFolder } from '../../support/folders'
import { tempRepo } from '../../support/repo'

const LATER = 50

export interface Sample {
  repository: string
  file: string
  /** The commit that added this version. */
  commit: string
  labels: FieldLabels
}

/** One on each line of a file, whose path starts from `test/bench`. */
export const readSamples = (list: string): Sample[] =>
  readFileSync(path.resolve(import.meta.dirname, '..', list), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

export const cloneOf = ({ repository }: Sample) =>
  path.join(process.env.BATON_SAMPLE_CLONES ?? '', repository.replace('/', '+'))

const linesOf = (clone: string, ...args: string[]) =>
  execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .split('\n')
    .filter(Boolean)

/** In a repository that has only the sample's past, so that its future is not taken for unmerged work. */
export async function openSample(sample: Sample) {
  const { repository, commit } = sample
  const clone = cloneOf(sample)
  if (!existsSync(clone)) throw new Error(`Clone ${repository} into ${clone}.`)
  // Named as a clone would be, since the reader tells a project's name from a topic by its folder.
  const repo = await tempRepo(path.join(tempFolder(), path.posix.basename(repository)))
  const objects = linesOf(clone, 'rev-parse', '--path-format=absolute', '--git-path', 'objects')
  repo.write({ '.git/objects/info/alternates': `${objects.join()}\n` })
  const parent = linesOf(clone, 'log', '-1', '--format=%P', commit)[0]?.split(' ')[0] ?? commit
  const refs = linesOf(
    clone,
    'branch',
    `--format=${parent} refs/remotes/origin/%(refname:lstrip=2)`,
  )
  repo.write({ '.git/packed-refs': refs.map((ref) => `${ref}\n`).join('') })
  const checkOut = (wanted: string) => {
    repo.raw('update-ref', 'refs/heads/main', wanted)
    repo.raw('read-tree', wanted)
    repo.raw('clean', '-fdxq')
    // A clone may lack its largest files, which are then left out of the comparison.
    try {
      repo.raw('checkout-index', '--all', '--force', '--index')
    } catch {
      const missing = repo.raw('ls-files', '--deleted', '-z').split('\0').filter(Boolean)
      repo.raw('update-index', '--skip-worktree', '--', ...missing)
    }
  }
  const commitAll = () => {
    repo.raw('add', '--update')
    const tree = repo.raw('write-tree', '--missing-ok')
    repo.raw('update-ref', 'HEAD', repo.raw('commit-tree', '-p', 'HEAD', '-m', 'Rework', tree))
  }
  const walk = ['rev-list', '--reverse', '--topo-order', '--ancestry-path', `${commit}..HEAD`]
  return { repo, checkOut, commitAll, findLater: () => linesOf(clone, ...walk)[LATER - 1] }
}
