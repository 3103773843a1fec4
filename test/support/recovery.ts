import { existsSync, readFileSync } from 'node:fs'
import { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import { composeRecovery, NO_CHOICES, type UserChoices } from '../../electron/core/prompt/recovery'
import { examine } from '../../electron/core/recover/examine'
import { readSessionLog } from '../../electron/core/recover/log/read'
import { openWorkspace } from '../../electron/core/recover/workspace'
import { openFile } from '../../electron/core/system/byte-source'
import { inOneLook } from '../../electron/core/system/one-look'
import { claude } from '../../electron/core/transcripts/claude'
import type { Session } from '../../shared/models/session'
import { tempFolder } from './folders'
import { type Files, tempRepo } from './repo'

/** A repository with one commit, and a session in it that really makes its edits. */
export async function sessionAtWork(files: Files = {}, claudeDir = tempFolder()) {
  const repo = await tempRepo()
  await repo.commit(files)
  const session = new TranscriptWriter({
    claudeDir,
    cwd: repo.folder,
    startAt: '2026-02-02T10:00:00Z',
  })
  const read = (file: string) =>
    existsSync(repo.path(file)) ? readFileSync(repo.path(file), 'utf8') : undefined

  async function examined() {
    const open = () => openFile(session.flush().path)
    const log = await readSessionLog(claude, [{ subagent: null, open }])
    const facts = {
      ...{ id: session.sessionId, agent: 'claude', branch: 'main', transcriptPath: session.path },
      ...{ ending: 'cut-off', endingDetail: '', endedAt: new Date(session.nowMs).toISOString() },
    }
    return inOneLook(async () => {
      const site = { workspace: await openWorkspace(repo.git), move: null, branch: 'main' }
      return examine(facts as Session, log, site)
    })
  }

  return {
    repo,
    session,
    read,
    examined,
    edit(file: string, before: string, after: string, { isOriginalRecorded = true } = {}) {
      const originalFile = read(file) ?? ''
      if (!originalFile.includes(before)) throw new Error(`${file} does not have ${before}`)
      repo.write({ [file]: originalFile.replace(before, () => after) })
      session.edit(file, before, after, isOriginalRecorded ? { originalFile } : {})
    },
    write(file: string, content: string) {
      const originalFile = read(file)
      repo.write({ [file]: content })
      session.write(file, content, originalFile === undefined ? {} : { originalFile })
    },
    commit: () => repo.commit({}, { at: session.wait(2000).nowMs - 2000 }),
    async recover({
      budget = 1000,
      choices = {},
    }: { budget?: number; choices?: Partial<UserChoices> } = {}) {
      const viewpoint = { home: '/nowhere', nowMs: session.nowMs }
      return composeRecovery(await examined(), viewpoint, budget, { ...NO_CHOICES, ...choices })
    },
  }
}
