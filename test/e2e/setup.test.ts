import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from '../support/e2e'
import { openWindow, windowOf } from '../support/e2e/window'
import { environmentFor } from '../support/environment'
import { writeFiles } from '../support/folders'
import { inShell } from '../support/systems'

test('the switch shows the change, then installs and removes it', async ({ home, serve, page }) => {
  const file = '.claude/settings.json'
  const before = '{\n  "model": "opus"\n}\n'
  const settings = () => readFileSync(path.join(home, file), 'utf8')
  writeFiles(home, { [file]: before })
  const window = await openWindow(page, await serve())
  await window.go('>settings')
  const toggle = page.getByRole('switch', { name: 'Hooks and MCP server' })
  const change = page.getByRole('group', { name: 'The change' })

  await toggle.click()
  await expect(change).toContainText('hook SessionStart')
  expect(settings()).toBe(before)
  await window.button('Add to Claude Code').click()
  await expect(change).toBeHidden()
  await expect(toggle).toBeChecked()
  expect(settings()).toContain('hook SessionStart')

  await toggle.click()
  await window.button('Remove from Claude Code').click()
  await expect(change).toBeHidden()
  await expect(toggle).not.toBeChecked()
  expect(settings()).toBe(before)

  writeFiles(home, { [file]: '{ broken' })
  await toggle.click()
  await window.button('Add to Claude Code').click()
  await expect(change.getByRole('alert')).toContainText('not valid JSON')
})

test('the hook that the app installs needs no Node', async ({ home, launch }) => {
  writeFiles(home, { 'app/HANDOFF.md': '# Handoff\n\n## Next steps\n- Go on\n' })
  const page = await (await launch()).window()
  const window = windowOf(page)
  await window.go('>settings')
  await page.getByRole('switch', { name: 'Hooks and MCP server' }).click()
  await window.button('Add to Claude Code').click()
  await expect(window.toast).toContainText('Set up')

  const { hooks } = JSON.parse(readFileSync(path.join(home, '.claude/settings.json'), 'utf8'))
  const { command } = hooks.SessionStart[0].hooks[0]
  expect(command).toMatch(/^(\$env:)?ELECTRON_RUN_AS_NODE='?1/)
  const options = {
    cwd: path.join(home, 'app'),
    env: environmentFor(home, { PATH: '/nowhere' }),
    input: '',
  }
  expect(String(execFileSync(...inShell(command), options))).toContain('HANDOFF.md')
})
