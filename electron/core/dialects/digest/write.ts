import { format } from 'date-fns/format'
import type { HandoffDraft } from '../../../../shared/models/writing'
import { shorten } from '../../../../shared/shorten'
import { asInline, blocks, bullets, paragraph } from '../document/compose'
import { branchText, type GitSnapshot, statusLines } from '../snapshot'

export interface DigestFacts {
  project: string
  /** Null outside git. */
  git: GitSnapshot | null
  atMs: number
}

const NOT_A_REPO = 'n/a (not a repo)'
const SEPARATOR = ' · '
const ENTRY_START = /^[-*+] +\d{4}-\d\d-\d\d/
const MAX_INDEXED_STEP_CHARS = 200
const INDEX_HEADER = `# Handoff Index

One line for each project or session, newest first.
Format: \`${['YYYY-MM-DD HH:MM', 'project path or session file', 'branch', 'Next: one line'].join(SEPARATOR)}\`
`

const minuteOf = (atMs: number): string => format(atMs, 'yyyy-MM-dd HH:mm')

export function writeDigest(draft: HandoffDraft, { project, git, atMs }: DigestFacts): string {
  const [nextStep = '', ...laterSteps] = draft.nextSteps
  const notDone = [...new Set([...laterSteps, ...draft.notDone])]
  const part = (heading: string, body: string): string => `### ${heading}\n${body || 'None.'}`
  const list = (heading: string, texts: string[]): string => part(heading, bullets(texts))
  return `${blocks(
    `# Handoff — ${minuteOf(atMs)}`,
    headerOf(project, git),
    '## Digest',
    part('Goal', paragraph(draft.goal ?? '')),
    list('Status (totals only — full lists in Appendix)', [
      `DONE: ${draft.done.length}`,
      `PARTIAL: ${draft.partial.length}`,
      `NOT DONE: ${notDone.length}`,
    ]),
    part('Next step', paragraph(nextStep)),
    // The layout has no place for these, and a reader opens the Appendix only on need.
    draft.cautions.length > 0 && list('Cautions', draft.cautions),
    '---',
    '## Appendix',
    list('DONE', draft.done),
    list('PARTIAL', draft.partial),
    list('NOT DONE', notDone),
    list('Files to know', draft.files),
    list('Key decisions', draft.decisions),
    list("Failed approaches (don't retry without new info)", draft.failedApproaches),
    list('Open questions / blockers', draft.questions),
    list('References', [...draft.references, ...draft.excerpts]),
  )}\n`
}

function headerOf(project: string, git: GitSnapshot | null): string {
  const [head] = git?.commits ?? []
  const noHead = git ? 'n/a (no commits yet)' : NOT_A_REPO
  return [
    `**Project:** ${asInline(project)}`,
    `**Branch:** ${branchOf(git)}`,
    `**HEAD:** ${head ? asInline(`${head.shortSha} ${head.subject}`) : noHead}`,
    `**Working tree:** ${git ? treeOf(git) : NOT_A_REPO}`,
    ...(git ? statusLines(git) : []).map((line) => `- ${line.trim()}`),
  ].join('\n')
}

function branchOf(git: GitSnapshot | null): string {
  if (!git) return NOT_A_REPO
  return git.branch === null ? 'n/a (detached HEAD)' : branchText(git.branch)
}

function treeOf({ status }: GitSnapshot): string {
  const untracked = status.filter((line) => line.startsWith('??')).length
  return status.length === 0
    ? 'clean'
    : `${status.length - untracked} modified, ${untracked} untracked`
}

/** `target` is the project's folder, or outside git the handoff's own file. */
export function indexLine(target: string, draft: HandoffDraft, facts: DigestFacts): string {
  const step = shorten(asInline(draft.nextSteps[0] ?? 'none'), MAX_INDEXED_STEP_CHARS)
  return `- ${[minuteOf(facts.atMs), target, branchOf(facts.git), `Next: ${step}`].join(SEPARATOR)}`
}

/** Puts `line` above all other entries, and drops those of the `replaced` targets. */
export function upsertIndex(index: string, line: string, replaced: readonly string[]): string {
  const lines = (index.trim() === '' ? INDEX_HEADER : index).trimEnd().split('\n')
  const first = lines.findIndex((one) => ENTRY_START.test(one))
  if (first === -1) return [...lines, '', line, ''].join('\n')
  const kept = lines.slice(first).filter((one) => !replaced.some((key) => isEntryOf(one, key)))
  return [...lines.slice(0, first), line, ...kept, ''].join('\n')
}

/** A path may hold the separator itself, so the line is not split. */
function isEntryOf(line: string, target: string): boolean {
  const afterDate = line.slice(line.indexOf(SEPARATOR) + SEPARATOR.length) + SEPARATOR
  return ENTRY_START.test(line) && afterDate.startsWith(target + SEPARATOR)
}

export interface Displacement {
  slug: string
  lastNextStep: string | null
  reason: string
}

export function obsidianEntry({ slug, lastNextStep, reason }: Displacement, atMs: number): string {
  return [
    `## ${format(atMs, 'yyyy-MM-dd')} — Handoff archived: ${slug}`,
    `- **File:** \`~/.claude/handoffs/sessions/archive/${slug}.md\``,
    '- **Type:** handoff-archive',
    `- **Last next-step:** ${lastNextStep ?? 'unknown'}`,
    `- **Reason:** ${reason}`,
  ].join('\n')
}
