import { expect, test } from 'vitest'
import type { InboxEntry } from '../../../shared/models/team-inbox'
import { teamRows } from './team'

const entry = (isOlder: boolean) => ({ topic: 'Tides', author: 'Ana', isOlder }) as InboxEntry

test.each([
  [[true], 'For me: 1 older handoff…'],
  [[false, true, true], 'For me: Tides, from Ana, and 2 older…'],
  [[false, false], 'For me: 2 handoffs…'],
])('older handoffs are counted apart: %j', (ages, label) => {
  expect(teamRows({ forMe: ages.map(entry), unsentCount: 0 })).toMatchObject([{ label }])
})
