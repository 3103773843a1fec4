import { readFileSync, statSync, utimesSync } from 'node:fs'
import { readHandoff } from '../../electron/core/dialects'
import type { Snapshot } from '../../electron/core/archive/record-kinds'
import { inOneLook } from '../../electron/core/system/one-look'
import type { Subject } from '../../electron/core/validate/subject'
import { validateHandoff } from '../../electron/core/validate/validate'
import { type Files, type Repo, tempRepo } from './repo'

const HEADINGS = {
  next: 'Next step',
  done: 'DONE',
  partial: 'PARTIAL',
  notDone: 'NOT DONE',
  files: 'Files to know',
  decisions: 'Key decisions',
  failed: "Failed approaches (don't retry without new info)",
}

export type Items = Partial<Record<keyof typeof HEADINGS, string[]>>

/** A handoff in the digest dialect. `status` is the output of `git status --short`. */
export function digest(items: Items, { head = 'n/a', branch = 'main', status = '' } = {}) {
  const lines = status.split('\n').filter(Boolean)
  const sections = Object.entries(items).flatMap(([name, texts]) => [
    `### ${HEADINGS[name as keyof Items]}`,
    ...texts.map((text) => `- ${text}`),
    '',
  ])
  return [
    '# Handoff — 2026-01-05 12:00',
    '',
    `**Branch:** ${branch}`,
    `**HEAD:** ${head}`,
    `**Working tree:** ${lines.length === 0 ? 'clean' : `${lines.length} modified`}`,
    ...lines.map((line) => `- ${line.trim()}`),
    '',
    '## Digest',
    '',
    ...sections,
  ].join('\n')
}

/** Writes `HANDOFF.md` about the repository as it is. Unless `isTracked`, commits leave it out. */
export function writeHandoff(repo: Repo, items: Items, { isTracked = false } = {}) {
  if (!isTracked) repo.write({ '.git/info/exclude': 'HANDOFF.md\n' })
  const head = repo.raw('log', '-1', '--format=%h %s')
  const branch = repo.raw('branch', '--show-current')
  writeHandoffText(repo, digest(items, { head, branch, status: repo.raw('status', '--short') }))
}

/** Dates the handoff after the files before it and before those to come, which may share a clock tick. */
export function writeHandoffText(repo: Repo, text: string) {
  repo.write({ 'HANDOFF.md': text })
  const age = (file: string, seconds: number) => {
    const at = new Date(Date.now() - seconds * 1000)
    if (statSync(repo.path(file), { throwIfNoEntry: false })) utimesSync(repo.path(file), at, at)
  }
  const files = repo.raw('ls-files', '-z', '--cached', '--others').split('\0').filter(Boolean)
  for (const file of files) age(file, 2)
  age('HANDOFF.md', 1)
}

/** A repository with one commit, and a handoff about it. */
export async function handedOff(files: Files, items: Items) {
  const repo = await tempRepo()
  await repo.commit(files, 'Start')
  writeHandoff(repo, items)
  return repo
}

export function subjectAt(
  file: string,
  worktree: string | null,
  snapshot: Snapshot | null = null,
): Subject {
  const bytes = readFileSync(file)
  const reading = readHandoff({ path: file, bytes })
  if (reading.kind !== 'read') throw new Error(reading.reason)
  const { content, text } = reading
  const isThisVersion = (other: Buffer) => other.equals(bytes)
  return {
    content,
    text,
    isThisVersion,
    path: file,
    worktree,
    modifiedAtMs: statSync(file).mtimeMs,
    snapshot,
  }
}

/** Within one look, as the core's calls do it. */
export function validate(repo: Repo, snapshot: Snapshot | null = null) {
  const subject = subjectAt(repo.path('HANDOFF.md'), repo.folder, snapshot)
  return inOneLook(() => validateHandoff(subject, { environment: repo.environment }))
}

export const verdictsOf = async (repo: Repo) =>
  (await validate(repo)).claims.map(({ verdict }) => verdict)

/** The claim of a handoff that has just one. */
export async function onlyClaim(repo: Repo, snapshot: Snapshot | null = null) {
  const { claims } = await validate(repo, snapshot)
  if (claims.length !== 1) throw new Error(`Expected one claim, not ${claims.length}.`)
  return claims[0]!
}
