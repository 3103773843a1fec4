import type { HandoffDraft } from '../../../../shared/models/writing'
import { asInline, blocks, bullets, fenced, paragraph } from '../document/compose'
import { type GitSnapshot, statusLines } from '../snapshot'
import { HEADINGS } from './headings'

export interface NotesFacts {
  root: string
  name: string
  sessionId: string | null
  atMs: number
  /** Null outside git. */
  git: GitSnapshot | null
  /** Uncommitted Markdown files under `docs/`. */
  inFlight: string[]
  /** The user's pinned text. One that git tracks came with the repository, and must not bind. */
  pinned: { text: string; isTracked: boolean } | null
  rules: string | null
  verifyCommand: string
}

/** What Notes say besides the draft when their session did not write them. */
export interface Reconstruction {
  sessionId: string | null
  /** The files that they are drawn from. */
  sources: string[]
  /** What is known of how the session ended, and what is not. */
  remarks: string[]
  /** From the handoff before. */
  background: string[]
}

const NOTES_HEADING = '## Notes from this session'
const RULES_HEADING = '## Rules (fences — carried into the next session)'
const BIND_BEGIN = '<!-- HANDOFF_BIND_BEGIN -->'
const BIND_END = '<!-- HANDOFF_BIND_END -->'
const NO_RULES = '<!-- HANDOFF_RULES_PLACEHOLDER: replace this line with rules, or leave it -->'
const SIGNATURE = /^<!-- HANDOFF_(?:SKEL_)?HMAC: /
const RECONSTRUCTED = /^_Reconstructed by Baton for (?:session ([\w-]+)|an unknown session)/m

const bound = (text: string): string => `${BIND_BEGIN}\n${text}\n${BIND_END}`
const withoutMarkers = (text: string): string =>
  text.replaceAll('<!-- HANDOFF_', '&lt;!-- HANDOFF_').replaceAll(NOTES_HEADING, `\\$&`)

/** A whole handoff: the snapshot, then the Notes. */
export function writeNotesFile(notes: string, facts: NotesFacts): string {
  const { root, name, sessionId, atMs, git, pinned, rules } = facts
  const comments = [
    `<!-- HANDOFF_ROOT: ${root} in_git=${Number(git !== null)} -->`,
    sessionId && `<!-- HANDOFF_WRITER: sid=${sessionId} t=${Math.floor(atMs / 1000)} -->`,
  ]
  const pin =
    pinned && blocks('## 📌 Pinned — carried forward every handoff', withoutMarkers(pinned.text))
  return `${blocks(
    `# ${name} — session handoff (auto-generated)`,
    `**Generated:** ${new Date(atMs).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    comments.filter(Boolean).join('\n'),
    'Written by Baton. Earlier handoffs are in `.claude/handoff_history/`.',
    '---',
    pin && (pinned.isTracked ? pin : bound(pin)),
    `## Repo: ${name}`,
    git && snapshotOf(git),
    '## In-flight (untracked or modified .md under `docs/`)',
    bullets(facts.inFlight.map((file) => `\`${file}\``)) || '_none_',
    bound(blocks('## Verify state matches reality', fenced([facts.verifyCommand], 'bash'))),
    bound(blocks(RULES_HEADING, rules === null ? NO_RULES : withoutMarkers(rules))),
    '---',
    NOTES_HEADING,
    notes,
  )}\n`
}

function snapshotOf(git: GitSnapshot): string {
  const [head] = git.commits
  const log = git.commits.map(({ shortSha, subject }) => `${shortSha} ${subject}`)
  return blocks(
    `**HEAD:** ${head ? `\`${head.shortSha}\` — ${asInline(head.subject)}` : 'no commits yet'}`,
    `**Branch:** \`${git.branch ?? 'HEAD'}\` (${git.tracking})`,
    '### Recent commits',
    fenced(log),
    '### Working tree',
    git.status.length > 0 ? fenced(statusLines(git)) : '_clean_',
  )
}

export function writeNotes(draft: HandoffDraft, reconstruction: Reconstruction | null): string {
  const part = (heading: string, body: string): string => body && `### ${heading}\n\n${body}`
  const list = (heading: string, texts: string[]): string => part(heading, bullets(texts))
  const notes = blocks(
    reconstruction && openingOf(reconstruction),
    ...(reconstruction?.remarks.map(paragraph) ?? []),
    part(HEADINGS.goal, paragraph(draft.goal ?? '')),
    list(HEADINGS.done, draft.done),
    list(HEADINGS.files, draft.files),
    list(HEADINGS.decisions, draft.decisions),
    list(HEADINGS.partial, draft.partial),
    list(HEADINGS.notDone, draft.notDone),
    list(HEADINGS.excerpts, draft.excerpts),
    list(HEADINGS.questions, draft.questions),
    list(HEADINGS.cautions, draft.cautions),
    list(HEADINGS.failedApproaches, draft.failedApproaches),
    list(HEADINGS.nextSteps, draft.nextSteps),
    draft.commands.length > 0 &&
      part(HEADINGS.commands, fenced(draft.commands.map(withoutMarkers), 'bash')),
    list(HEADINGS.references, draft.references),
    list(HEADINGS.background, reconstruction?.background ?? []),
  )
  return notes || 'Nothing was noted beyond the snapshot above.'
}

function openingOf({ sessionId, sources }: Reconstruction): string {
  const whose = sessionId === null ? 'an unknown session' : `session ${sessionId}`
  const files = sources.map((file) => `\`${file}\``).join(' and ') || 'the snapshot above alone'
  return `_Reconstructed by Baton for ${whose}, from ${files}. These Notes may be incomplete._`
}

/** Undefined unless Baton reconstructed the Notes, and null if it did for no known session. */
export function reconstructedFor(text: string): string | null | undefined {
  const match = RECONSTRUCTED.exec(text)
  return match ? (match[1] ?? null) : undefined
}

/** Null while they are the placeholder. */
export function rulesOf(text: string): string | null {
  const start = text.indexOf(`\n${RULES_HEADING}\n`)
  const end = text.indexOf(BIND_END, start)
  if (start === -1 || end === -1) return null
  const rules = text.slice(start + RULES_HEADING.length + 1, end)
  return rules.replace(/^<!-- HANDOFF_RULES_PLACEHOLDER.*/m, '').trim() || null
}

/**
 * Puts `notes` in the place of the placeholder, or of Notes that Baton reconstructed before. Every
 * other byte stays, since the signatures cover them. Null if there is no Notes heading.
 */
export function replaceNotes(file: Buffer, notes: string): Buffer | null {
  // Latin-1 gives each byte a character, whatever the file's real encoding.
  const lines = file.toString('latin1').split(/(?<=\n)/)
  const heading = lines.findIndex((line) => line.trim() === NOTES_HEADING)
  const start = lines.findIndex((line, at) => at > heading && line.trim() !== '')
  if (heading === -1 || start === -1) return null
  const lineEnd = lines[heading]?.endsWith('\r\n') ? '\r\n' : '\n'
  return Buffer.concat([
    Buffer.from(lines.slice(0, start).join(''), 'latin1'),
    Buffer.from(`${notes}\n`.replaceAll('\n', lineEnd)),
    Buffer.from(lines.slice(endOfReplaced(lines, start)).join(''), 'latin1'),
  ])
}

function endOfReplaced(lines: string[], start: number): number {
  const firstFrom = (from: number, isWanted: (line: string) => boolean): number => {
    const found = lines.findIndex((line, at) => at >= from && isWanted(line.trim()))
    return found === -1 ? lines.length : found
  }
  const first = lines[start] ?? ''
  if (RECONSTRUCTED.test(first)) return firstFrom(start, (line) => SIGNATURE.test(line))
  const isComment = first.trimStart().startsWith('<!--')
  const italic = isComment ? firstFrom(start + 1, (line) => line !== '') : start
  if (isComment && !/^[_*][^\s_*]/.test(lines[italic] ?? '')) return start + 1
  return firstFrom(italic, (line) => line === '' || SIGNATURE.test(line))
}
