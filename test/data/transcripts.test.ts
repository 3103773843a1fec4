import { cpSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { factsOf, fileAt } from '../../electron/core/db/files'
import { openMirror } from '../../electron/core/db/open'
import { openCore } from '../support/core'
import { manifestRows } from '../support/real-transcripts'
import { sharedPath } from '../support/shared-data'

test.each([
  ['claude', '.claude/projects', 40],
  ['codex', '.codex/sessions', 8],
] as const)(
  'every real %s transcript matches its manifest, undamaged, and reads to its end',
  async (agent, folder, count) => {
    const core = openCore()
    const projects = path.join(core.home, folder)
    cpSync(sharedPath('data/transcripts', agent), projects, { recursive: true })
    const rows = manifestRows(agent)
    expect(rows).toHaveLength(count)

    expect((await core.scan()).warnings).toEqual([])

    const mirror = openMirror(core.places.mirrorPath)
    for (const row of rows) {
      const file = fileAt(mirror, path.join(projects, path.relative(agent, row.file)))!
      expect({ ...factsOf(file), size: file.size }, row.file).toMatchObject({
        size: Number(row.bytes),
        cwd: row.first_cwd || null,
        toolCallCount: Number(row.tool_use_ids),
        editCount: Number(row.edit_calls),
        ...(row.tool_errors === '' ? {} : { toolErrorCount: Number(row.tool_errors) }),
        compactionCount: Number(row.compactions),
      })
    }
    mirror.close()

    for (const { id, toolCallCount } of await core.call('sessions.list', {})) {
      const items = []
      for (let hasLater = true; hasLater;) {
        const position = { after: items.at(-1)?.seq ?? -1 }
        const page = await core.call('sessions.conversation', { id, position })
        items.push(...page.items)
        hasLater = page.hasLater
      }
      expect(
        items.filter((item) => item.kind === 'tool' && item.tool !== 'Result'),
        id,
      ).toHaveLength(toolCallCount)
      expect(
        items.filter((item) => item.kind === 'notice' && item.topic === 'unavailable'),
        id,
      ).toEqual([])
    }
  },
)
