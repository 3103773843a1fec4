import { readDate } from '../values/dates'
import { branchIn } from '../values/git'

export interface DigestIndexEntry {
  at: string | null
  /** A project's folder or a session's file, as written: it may start with `~`. */
  target: string
  branch: string | null
  nextStep: string | null
}

/** The entries of `~/.claude/handoffs/index.md`, in the file's order. */
export function parseDigestIndex(text: string): DigestIndexEntry[] {
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    // The next step may hold the separator too.
    const [when = '', target, branch = '', ...rest] = line.trim().split(' · ')
    if (!/^[-*+] +\d{4}-\d\d-\d\d/.test(when) || !target?.trim()) return []
    return {
      at: readDate(when, at + 1, [])?.writtenAt ?? null,
      target: target.trim().replace(/^`(.+)`$/, '$1'),
      branch: branchIn(branch.trim()),
      nextStep: rest.join(' · ').replace(/^Next:\s*/i, '') || null,
    }
  })
}
