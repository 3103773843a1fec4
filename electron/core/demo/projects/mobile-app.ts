import { randomUUID } from 'node:crypto'
import { localMinute } from '../handoff-texts'
import type { Stage } from '../stage'

const FILES = {
  'Sources/Sync.swift': `func sync() async throws {
    for receipt in try store.unsent() {
        try await api.upload(receipt)
    }
}
`,
}

/** A project that went quiet, with a bundle, and a session that the user stopped. */
export function playMobileApp(stage: Stage): void {
  const repo = stage.worktree('mobile-app')
  repo.init(FILES, 'Upload receipts', stage.daysAgo(29, '09:00'))
  const session = stage
    .session(repo, stage.daysAgo(24, '10:40'), 'Upload receipts taken offline')
    .prompt('Receipts photographed offline are uploaded again and again. Fix the sync.')
    .look('Sources/Sync.swift')
    .change('Sources/Sync.swift', '(receipt)', '(receipt)\n        try store.markSent(receipt)')
    .passTests(19, 'swift test')
    .commit('Mark receipts as sent')
    .answer('Nothing marked a receipt as sent. Each is now marked right after its upload.')
  const id = randomUUID()
  const time = `${localMinute(session.nowMs).replace(' ', 'T')}:00.000000`
  const bundle = `# Upload receipts taken offline

**Session ID:** ${id}
**Type:** coding
**Created:** ${time}
**Updated:** ${time}

## Problem Statement
Upload receipts taken offline

## Success Criteria
Each receipt reaches the server once, even if the app is closed during the upload.

## Constraints
No new dependencies.

## Next Action
Call \`sync\` in \`Sources/Sync.swift\` from a background task.

## Architecture Decisions (1)

### When to mark a receipt as sent

**ID:** ${randomUUID()}
**Context:** The app can be closed at any point of a sync.

**Options Considered:** After the whole batch, or after each upload

**Chosen Option:** After each upload

**Rationale:** At most one receipt is repeated, and the server ignores repeats.

**Consequences:** One small write for each receipt.

---
`
  repo.write({ [`memory-bank/sessions/${id}.md`]: bundle }, session.nowMs)
  session
    .prompt('Commit the memory bank too.')
    .commit('Record the sync decision')
    .answer('Done.')
    .quit()

  stage
    .session(repo, stage.daysAgo(22, '16:30'), 'Try the new camera API')
    .prompt('What would it take to move to the new camera API?')
    .tool('Grep', { pattern: 'AVCapture' }, 'No matches found')
    .interrupt()
    .quit()
}
