import path from 'node:path'
import { RolloutWriter } from './rollout-writer'
import { SampleFolder, SampleWorktree } from './sample-folder'
import { SampleSession } from './sample-session'

/** A short session that makes one edit and commits it. */
export interface Chore {
  /** Days ago, and the local time. */
  at: [number, string]
  title: string
  request: string
  edit: [file: string, before: string, after: string]
  reply: string
}

/** The sample home, on which each project's story is played. */
export class Stage {
  readonly home: SampleFolder
  readonly worktrees: SampleWorktree[] = []
  private readonly nowMs: number

  constructor(home: string, nowMs: number) {
    this.home = new SampleFolder(home)
    this.nowMs = nowMs
  }

  daysAgo(days: number, clock: string): number {
    const [hours = 0, minutes = 0] = clock.split(':').map(Number)
    const date = new Date(this.nowMs)
    date.setDate(date.getDate() - days)
    return date.setHours(hours, minutes, 0, 0)
  }

  /** For today, since a fixed hour might lie ahead. */
  minutesAgo(minutes: number): number {
    return this.nowMs - minutes * 60_000
  }

  worktree(name: string): SampleWorktree {
    const worktree = new SampleWorktree(path.join(this.home.path, 'code', name))
    this.worktrees.push(worktree)
    return worktree
  }

  session<Folder extends SampleFolder>(
    folder: Folder,
    atMs: number,
    title: string,
  ): SampleSession<Folder> {
    return new SampleSession(path.join(this.home.path, '.claude'), folder, atMs).title(title)
  }

  codexSession(folder: SampleFolder, startAtMs: number): RolloutWriter {
    const codexDir = path.join(this.home.path, '.codex')
    return new RolloutWriter({ codexDir, cwd: folder.path, startAtMs, stepMs: 20_000 })
  }

  chores(worktree: SampleWorktree, check: [command: string, output: string], list: Chore[]): void {
    for (const { at, title, request, edit, reply } of list) {
      this.session(worktree, this.daysAgo(...at), title)
        .prompt(request)
        .look(edit[0])
        .change(...edit)
        .bash(...check)
        .commit(title)
        .answer(reply)
        .quit()
    }
  }
}
