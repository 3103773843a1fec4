import path from 'node:path'
import { UNUSED_PID, writeRegistryEntry } from './registry-writer'
import { type SampleFolder, type SampleWorktree, setModified } from './sample-folder'
import { TranscriptWriter } from './transcript-writer'

const STEP_MS = 50_000

/** A transcript whose edits and commits really happen. */
export class SampleSession<Folder extends SampleFolder = SampleWorktree> extends TranscriptWriter {
  private readonly claudeDir: string
  private readonly folder: Folder
  private readonly startedAtMs: number

  constructor(claudeDir: string, folder: Folder, startAt: number) {
    super({ claudeDir, cwd: folder.path, branch: folder.branch, startAt, stepMs: STEP_MS })
    this.claudeDir = claudeDir
    this.folder = folder
    this.startedAtMs = startAt
  }

  look(file: string): this {
    const lines = this.folder.read(file).trimEnd().split('\n')
    const numbered = lines.map((line, index) => `${index + 1}\t${line}`).join('\n')
    return this.tool('Read', { file_path: path.join(this.folder.path, file) }, numbered)
  }

  change(file: string, before: string, after: string): this {
    const originalFile = this.folder.replace(file, before, after, this.nowMs)
    return this.edit(file, before, after, { originalFile })
  }

  create(file: string, content: string): this {
    this.folder.write({ [file]: content }, this.nowMs)
    return this.write(file, content)
  }

  passTests(count: number, command = 'npm test'): this {
    return this.bash(command, `Tests  ${count} passed (${count})`)
  }

  commit(this: SampleSession, message: string): SampleSession {
    const { folder } = this
    folder.commit(message, this.nowMs)
    const output = `[${folder.branch} ${folder.head.slice(0, 7)}] ${message}`
    return this.bash(`git add -A && git commit -m "${message}"`, output)
  }

  /** Replies, and ends the turn. */
  answer(text: string): this {
    return this.reply(text).endTurn()
  }

  /** The user quits. */
  quit(): void {
    this.exit().save()
  }

  /** The process dies, and leaves its registry entry behind. */
  kill(): void {
    const entry = { pid: UNUSED_PID, startedAt: this.startedAtMs, status: 'busy' } as const
    writeRegistryEntry(this.claudeDir, { ...this.save(), ...entry })
  }

  /** Baton's own process stands in for the agent, so the session is live while the sample is open. */
  keepRunning(): void {
    const entry = { pid: process.pid, status: 'waiting', waitingFor: 'permission prompt' } as const
    writeRegistryEntry(this.claudeDir, { ...this.save(), ...entry })
  }

  private save(): { sessionId: string; cwd: string } {
    setModified(this.flush().path, this.nowMs)
    return { sessionId: this.sessionId, cwd: this.folder.path }
  }
}
