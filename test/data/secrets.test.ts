import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { hideSecrets } from '../../electron/core/secrets'
import { findSecrets } from '../../electron/core/secrets/find'
import { claude } from '../../electron/core/transcripts/claude'
import { parseObject, stringsIn } from '../../electron/core/system/json'
import { sharedPath } from '../support/shared-data'

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
}

function saidIn(folder: string) {
  return filesIn(folder)
    .filter((file) => file.endsWith('.jsonl'))
    .flatMap((file) => readFileSync(file, 'utf8').split('\n'))
    .flatMap((line) => claude.read(parseObject(line) ?? {}).events)
    .flatMap((event) => stringsIn('input' in event ? event.input : 'text' in event && event.text))
}

test('public transcripts and handoffs, which were redacted before, lose next to nothing', async () => {
  const texts = new Set([
    ...saidIn(sharedPath('data/transcripts/claude')),
    ...filesIn(sharedPath('data/handoffs')).map((file) => readFileSync(file, 'utf8')),
  ])
  const hidden = new Set<string>()
  for (const text of texts) {
    for (const { start, end } of await findSecrets(text)) hidden.add(text.slice(start, end))
  }
  console.log(`${[...texts].join('').length} characters in ${texts.size} texts lost`, hidden)
  expect(texts.size).toBeGreaterThan(3000)
  expect(hidden.size).toBeLessThanOrEqual(2)
})

test('every secret of every recording is hidden in each text that holds it', async () => {
  const truths = filesIn(sharedPath('data/recorded')).filter((file) => file.endsWith('truth.json'))
  const seen = new Set<string>()
  for (const file of truths) {
    const { secrets = [] } = JSON.parse(readFileSync(file, 'utf8'))
    for (const text of saidIn(path.dirname(file))) {
      for (const secret of secrets.filter((one: string) => text.includes(one))) {
        seen.add(secret)
        expect(await hideSecrets(text, [])).not.toContain(secret)
      }
    }
  }
  expect(seen.size).toBe(4)
})
