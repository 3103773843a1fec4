import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { judgeFields } from '../support/field-labels'
import { read } from '../support/read-handoff'
import { sharedPath } from '../support/shared-data'
import labels from './handoff-labels.json'

const samples = readFileSync(sharedPath('data/handoffs/public/MANIFEST.tsv'), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => {
    const [file = '', dialect, , path] = row.split('\t')
    return {
      file,
      dialect,
      handoff: read(readFileSync(sharedPath('data/handoffs/public', file)), path),
    }
  })

test('each of the 61 samples gets the right dialect', () => {
  expect(samples).toHaveLength(61)
  expect(
    samples.filter(({ dialect, handoff }) => handoff.dialect !== dialect).map(({ file }) => file),
  ).toEqual([])
})

test("only a memory bank's index and memory files are skipped", () => {
  const skipped = samples.filter(({ handoff }) => handoff.notHandoff).map(({ file }) => file)

  expect(skipped).toEqual(
    samples.map(({ file }) => file).filter((file) => /memory-bank\/(?:index|memories)/.test(file)),
  )
})

test('nine in ten labelled fields are right', () => {
  const results = Object.entries(labels.files).flatMap(([name, fields]) => {
    const { handoff } = samples.find(({ file }) => file === `freeform/${name}`)!
    return judgeFields(handoff, fields).map((result) => ({ name, ...result }))
  })
  const faults = results.filter(({ verdict }) => verdict !== 'right')
  console.log(`${results.length - faults.length} of ${results.length} fields right`, faults)

  expect(faults.length / results.length).toBeLessThanOrEqual(0.1)
})
