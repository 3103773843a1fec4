import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import memoize from 'memoize'
import { tryOrNull } from '../../../shared/errors'
import { outputOf } from './processes'

export interface OpenFile {
  pid: number
  /** With links resolved. */
  path: string
}

const REUSE_MS = 5000
const askLsof = memoize(
  (program: string) => outputOf('/usr/sbin/lsof', ['-nPw', '-c', program, '-Fpn']),
  { maxAge: REUSE_MS },
)

/** The files held open by processes whose name starts with `program`. Windows does not say. */
export async function filesOpenIn(program: string): Promise<OpenFile[]> {
  if (process.platform === 'linux') return filesInProc(program)
  return process.platform === 'darwin' ? readLsof(await askLsof(program)) : []
}

function filesInProc(program: string): OpenFile[] {
  const namesIn = (folder: string): string[] => tryOrNull(() => readdirSync(folder)) ?? []
  return namesIn('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) =>
      tryOrNull(() => readFileSync(`/proc/${pid}/comm`, 'utf8'))?.startsWith(program),
    )
    .flatMap((pid) =>
      namesIn(`/proc/${pid}/fd`).flatMap((descriptor) => {
        const path = tryOrNull(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`))
        return path === null ? [] : { pid: Number(pid), path }
      }),
    )
}

/** A line `p<pid>` opens a process, and each `n<path>` after it is one of its files. */
function readLsof(output: string): OpenFile[] {
  let pid = 0
  return output.split('\n').flatMap((line) => {
    if (line.startsWith('p')) pid = Number(line.slice(1))
    return line.startsWith('n') ? { pid, path: line.slice(1) } : []
  })
}
