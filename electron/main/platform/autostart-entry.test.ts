import { expect, test } from 'vitest'
import { autostartEntry, systemLoginItem } from './autostart-entry'

test('a path with spaces, quotes, $ and % stays one argument', () => {
  const entry = autostartEntry(['/my "apps"/$5 100%/baton', '--hidden'], 'baton-app')

  expect(entry.split('\n')).toContain(String.raw`Exec="/my \\"apps\\"/\\$5 100%%/baton" --hidden`)
})

test('the words of a login item are not quoted', () => {
  expect(systemLoginItem(['C:\\My Apps\\electron.exe', 'C:\\My Apps\\baton', '--hidden'])).toEqual({
    path: 'C:\\My Apps\\electron.exe',
    args: ['C:\\My Apps\\baton', '--hidden'],
  })
})
