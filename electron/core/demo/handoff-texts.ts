import path from 'node:path'
import { lightFormat } from 'date-fns/lightFormat'
import { type SampleFolder, SampleWorktree } from './sample-folder'

export interface Digest {
  goal: string
  next: string
  done: string[]
  partial?: string[]
  notDone?: string[]
  decisions?: string[]
  failed?: string[]
  questions?: string[]
}

export const localMinute = (atMs: number): string => lightFormat(atMs, 'yyyy-MM-dd HH:mm')

export function digestText(folder: SampleFolder, atMs: number, digest: Digest): string {
  const { goal, next, done, partial = [], notDone = [] } = digest
  const git =
    folder instanceof SampleWorktree
      ? `**Branch:** ${folder.branch}\n**HEAD:** ${folder.head}\n**Working tree:** clean`
      : '**Branch:** n/a (not a repo)\n**HEAD:** n/a'
  const appendix = Object.entries({
    DONE: done,
    PARTIAL: partial,
    'NOT DONE': notDone,
    'Key decisions': digest.decisions ?? [],
    "Failed approaches (don't retry without new info)": digest.failed ?? [],
    'Open questions / blockers': digest.questions ?? [],
  })
    .filter(([, items]) => items.length > 0)
    .map(([heading, items]) => `### ${heading}\n${items.map((item) => `- ${item}\n`).join('')}`)
  return `# Handoff — ${localMinute(atMs)}

**Project:** ${folder.path}
${git}

## Digest

### Goal
${goal}

### Status (totals only — full lists in Appendix)
- DONE: ${done.length}
- PARTIAL: ${partial.length}
- NOT DONE: ${notDone.length}

### Next step
${next}

---

## Appendix

${appendix.join('\n')}`
}

export function notesText(
  worktree: SampleWorktree,
  { sessionId, atMs, notes }: { sessionId: string; atMs: number; notes: string },
): string {
  const name = path.basename(worktree.path)
  return `# ${name} — session handoff (auto-generated)

**Generated:** ${new Date(atMs).toISOString().slice(0, 16).replace('T', ' ')} UTC

<!-- HANDOFF_ROOT: ${worktree.path} in_git=1 -->
<!-- HANDOFF_WRITER: sid=${sessionId} t=${Math.floor(atMs / 1000)} -->

---

## Repo: ${name}

**HEAD:** ${worktree.head.replace(/^(\w+)/, '`$1` —')}

**Branch:** \`${worktree.branch}\` (${worktree.branch})

### Recent commits

\`\`\`
${worktree.log.slice(0, 10).join('\n')}
\`\`\`

### Working tree

_clean_

---

## Notes from this session

${notes}`
}
