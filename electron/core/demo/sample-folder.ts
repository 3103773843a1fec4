import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { writeCommit } from './git-objects'

export function setModified(file: string, atMs: number): void {
  utimesSync(file, new Date(atMs), new Date(atMs))
}

/** A folder whose files carry the times of the story. */
export class SampleFolder {
  readonly path: string
  /** What Claude Code records outside git. */
  branch = 'HEAD'

  constructor(folder: string) {
    this.path = folder
  }

  read(file: string): string {
    return readFileSync(path.join(this.path, file), 'utf8')
  }

  write(files: Record<string, string>, atMs: number): void {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.path, name)
      mkdirSync(path.dirname(file), { recursive: true })
      writeFileSync(file, content)
      setModified(file, atMs)
    }
  }

  /** Returns the text as it was. */
  replace(file: string, before: string, after: string, atMs: number): string {
    const text = this.read(file)
    if (!text.includes(before)) throw new Error(`The sample's ${file} lacks "${before}"`)
    this.write({ [file]: text.replace(before, () => after) }, atMs)
    return text
  }
}

/** A worktree of a real git repository. */
export class SampleWorktree extends SampleFolder {
  private commonDir: SampleFolder
  private gitDir: SampleFolder
  private commits: { id: string; message: string }[] = []
  private committed = new Map<string, string>()
  private changed = new Set<string>()

  constructor(folder: string) {
    super(folder)
    this.commonDir = this.gitDir = new SampleFolder(path.join(folder, '.git'))
  }

  /** The latest commits as `git log --oneline` prints them. */
  get log(): string[] {
    return this.commits.map(({ id, message }) => `${id.slice(0, 7)} ${message}`).toReversed()
  }

  /** `4be19c2 Its subject`. */
  get head(): string {
    return this.log[0] ?? ''
  }

  init(files: Record<string, string>, message: string, atMs: number): void {
    this.gitDir.write({ config: '[core]\n\tbare = false\n\tautocrlf = false\n' }, atMs)
    this.write(files, atMs)
    this.branch = 'main'
    this.commit(message, atMs)
  }

  override write(files: Record<string, string>, atMs: number): void {
    super.write(files, atMs)
    for (const file of Object.keys(files)) this.changed.add(file)
  }

  /** Writes files that git is told to ignore. */
  writeIgnored(files: Record<string, string>, atMs: number): void {
    super.write(files, atMs)
    this.commonDir.write({ 'info/exclude': '.claude/\n.canon/\n' }, atMs)
  }

  rename(from: string, to: string, atMs: number): void {
    this.write({ [to]: this.read(from) }, atMs)
    rmSync(path.join(this.path, from))
    this.committed.delete(from)
    this.changed.delete(from)
  }

  /** Commits every change so far. */
  commit(message: string, atMs: number): void {
    for (const file of this.changed) this.committed.set(file, this.read(file))
    this.changed.clear()
    const parent = this.commits.at(-1)?.id ?? null
    const id = writeCommit(this.commonDir.path, { files: this.committed, parent, message, atMs })
    this.commits.push({ id, message })
    this.switchTo(this.branch, atMs)
  }

  /** Points a branch at the latest commit, and checks it out. */
  switchTo(branch: string, atMs: number): void {
    this.branch = branch
    this.commonDir.write({ [`refs/heads/${branch}`]: `${this.commits.at(-1)?.id ?? ''}\n` }, atMs)
    this.gitDir.write({ HEAD: `ref: refs/heads/${branch}\n` }, atMs)
  }

  /** Makes this a linked worktree of `main`, on a new branch. */
  linkTo(main: SampleWorktree, branch: string, atMs: number): void {
    const forGit = (folder: string): string => folder.replaceAll(path.sep, '/')
    this.commonDir = main.commonDir
    this.gitDir = new SampleFolder(
      path.join(main.commonDir.path, 'worktrees', path.basename(this.path)),
    )
    this.commits = [...main.commits]
    this.committed = new Map(main.committed)
    const link = { '.git': `gitdir: ${forGit(this.gitDir.path)}\n` }
    super.write({ ...Object.fromEntries(this.committed), ...link }, atMs)
    this.gitDir.write({ commondir: '../..\n', gitdir: `${forGit(this.path)}/.git\n` }, atMs)
    this.switchTo(branch, atMs)
  }
}
