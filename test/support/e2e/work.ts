/** Puts projects, sessions and handoffs into a home. */
import path from 'node:path'
import { TranscriptWriter } from '../../../electron/core/demo/transcript-writer'
import { tempRepo } from '../repo'

const HOUR_MS = 3_600_000

/** A repository at `~/code/<name>`, with one commit. */
export async function projectIn(home: string, name: string) {
  const repo = await tempRepo(path.join(home, 'code', name))
  await repo.commit({ 'README.md': `# ${name}\n` })
  return repo
}

/** A session in the folder. Nothing is on disk before its `flush`. */
export function sessionIn(home: string, cwd: string, { hoursAgo = 1, branch = 'main' } = {}) {
  const startAt = Date.now() - hoursAgo * HOUR_MS
  return new TranscriptWriter({ claudeDir: path.join(home, '.claude'), cwd, branch, startAt })
}

/** The text of a `HANDOFF.md` in the digest dialect, written now unless told. */
export function digest({ goal, next }: { goal: string; next: string }, { hoursAgo = 0 } = {}) {
  const minute = new Date(Date.now() - hoursAgo * HOUR_MS)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ')
  const parts = [`# Handoff — ${minute}`, '## Digest', '### Goal', goal, '### Next step', next]
  return [...parts, '## Appendix', '### DONE', '- Read the code\n'].join('\n\n')
}
