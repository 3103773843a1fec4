import { expect, test } from 'vitest'
import type { Section } from '../../../shared/models/handoff'
import { emptyContent } from './dialect'
import { droppedItems } from './dropped'

function version(sections: Partial<Record<Section, string[]>>) {
  const content = emptyContent('freeform')
  for (const [section, texts] of Object.entries(sections)) {
    content[section as Section] = texts.map((text, at) => ({ text, line: at + 1 }))
  }
  return content
}

test('names each dropped failure and caution with its old line', () => {
  const older = version({
    failedApproaches: ['Polling the queue starved the workers', 'A global lock deadlocked'],
    cautions: ['The staging database is shared'],
    done: ['Added the importer'],
  })
  const newer = version({ failedApproaches: ['Polling the queue starved the workers'] })

  expect(droppedItems(older, newer)).toEqual([
    { section: 'failedApproaches', text: 'A global lock deadlocked', line: 2 },
    { section: 'cautions', text: 'The staging database is shared', line: 1 },
  ])
})

test.each([
  ['Tried polling the queue: it starved the workers', "Don't poll the queue, workers starve"],
  ['**Never** edit `schema.sql` by hand', 'schema.sql must not be edited by hand'],
  [
    'Raising the pool size to 50 only hid the leak, and by noon staging had run out of memory',
    'A bigger pool size hides the leak',
  ],
  ['不要直接修改生产数据库的配置', '生产数据库的配置不能直接修改'],
])('a rewording is not dropped: %s', (before, after) => {
  expect(droppedItems(version({ cautions: [before] }), version({ cautions: [after] }))).toEqual([])
})

test('an item that moved to another section is not dropped', () => {
  const older = version({ failedApproaches: ['Websockets break behind the proxy'] })
  const newer = version({ decisions: ['Use long polling, since websockets break behind a proxy'] })

  expect(droppedItems(older, newer)).toEqual([])
})

test('a similar item that was already there does not stand in for a dropped one', () => {
  const [redis, memcached] = ['Redis cache was too slow', 'Memcached cache was too slow']
  const older = version({ failedApproaches: [redis, memcached] })

  expect(droppedItems(older, version({ failedApproaches: [memcached] }))).toMatchObject([
    { text: redis },
  ])
})
