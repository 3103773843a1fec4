import { expect, test } from 'vitest'
import { autostartEntry } from './autostart-entry'

test('a path with spaces, quotes, $ and % stays one argument', () => {
  const entry = autostartEntry(['/my "apps"/$5 100%/baton', '--hidden'], 'baton-app')

  expect(entry.split('\n')).toContain(String.raw`Exec="/my \\"apps\\"/\\$5 100%%/baton" --hidden`)
})
