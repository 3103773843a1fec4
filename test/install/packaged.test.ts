/** The Linux package as it ships. Its fuses keep Playwright out of the main process. */
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync, mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { chromium } from '@playwright/test'
import { CHROMIUM_FLAGS } from '../../scripts/tools/chromium'
import { expect, test } from '../support/e2e'
import type { Desktop } from '../support/e2e/desktop'
import { openTrayMenu } from '../support/e2e/tray'
import { windowOf } from '../support/e2e/window'
import { digest } from '../support/e2e/work'
import { environmentFor } from '../support/environment'
import { writeFiles } from '../support/folders'
import { type Started, startProcess } from '../support/processes'
import { expectWorkingCommand, REQUEST, workIn } from './installed'
import { packageInto } from './package'

let output: string
let program: string
let running: Started | undefined

test.beforeAll(async () => {
  // It may hold the stand-in Electron, so it never goes to `release/`, and does not stay.
  output = mkdtempSync(path.join(tmpdir(), 'baton test package '))
  program = await packageInto(output)
})
test.afterEach(() => running?.stop())
test.afterAll(() => rmSync(output, { recursive: true, force: true }))

function startApp(home: string, desktop: Desktop, ...args: string[]) {
  // Chromium's sandbox needs a helper that only an installer can give to root.
  running = startProcess(program, ['--no-sandbox', ...CHROMIUM_FLAGS, ...args], {
    cwd: home,
    env: environmentFor(home, desktop.env),
  })
  return running
}

/** Attaches only once the page is there: attaching while it is being made can hang. */
async function pageOf({ output }: Started) {
  const origin = () => `http://${/ws:\/\/(127\.0\.0\.1:\d+)/.exec(output.stderr)![1]}`
  await expect(async () => {
    const targets = await (await fetch(`${origin()}/json`)).json()
    expect(targets).toMatchObject([{ title: 'Baton' }])
  }).toPass({ timeout: 120_000 })
  const browser = await chromium.connectOverCDP(origin(), { timeout: 120_000 })
  return browser.contexts()[0].pages()[0]
}

test('it ships only what runs, and takes no code from outside its archive', async () => {
  const archive = readFileSync(path.join(path.dirname(program), 'resources/app.asar'))
  const { files } = JSON.parse(archive.toString('utf8', 16, 16 + archive.readUInt32LE(12)))
  const sqlite = files.node_modules.files['better-sqlite3'].files
  const fuses = await getCurrentFuseWire(program)
  const isOn = (fuse: FuseV1Options) => String.fromCharCode(fuses[fuse]) === '1'

  expect(Object.keys(files).sort()).toEqual([
    'LICENSE',
    'dist',
    'node_modules',
    'package.json',
    'resources',
  ])
  expect(Object.keys(files.node_modules.files)).toEqual(['better-sqlite3'])
  expect(Object.keys(sqlite.prebuilds.files)).toEqual([`linux-${process.arch}.node`])
  expect(sqlite).not.toHaveProperty('deps')
  expect(isOn(FuseV1Options.OnlyLoadAppFromAsar)).toBe(true)
  expect(isOn(FuseV1Options.EnableNodeCliInspectArguments)).toBe(false)
  expect(isOn(FuseV1Options.EnableNodeOptionsEnvironmentVariable)).toBe(false)
})

test('its tray copies a prompt', async ({ home, desktop }) => {
  await workIn(home)
  const { child } = startApp(home, desktop!, '--hidden')

  // Once the session is indexed, its row is the first that can be chosen.
  await expect(async () => {
    await openTrayMenu(desktop!, child.pid!)
    await desktop!.xdotool('key', 'Down', 'Return')
    await expect.poll(desktop!.clipboard, { timeout: 10_000 }).toContain(REQUEST)
  }).toPass({ timeout: 120_000 })
})

test('it installs a baton that needs no Node, and replaces no other', async ({
  home,
  desktop,
  page,
}) => {
  const { sessionId } = await workIn(home)
  const baton = path.join(home, '.local/bin/baton')
  mkdirSync(path.dirname(baton), { recursive: true })
  writeFileSync(baton, 'another program')
  const app = startApp(home, desktop!, '--remote-debugging-port=0')
  const window = windowOf(await pageOf(app))
  await window.indexed()
  await window.go('>settings')

  await window.button('Install command').click()
  await expect(window.page.getByText('was left as it is')).toBeVisible()
  expect(readFileSync(baton, 'utf8')).toBe('another program')
  rmSync(baton)
  await window.button('Install command').click()
  await expect(window.page.getByText('Installed', { exact: true })).toBeVisible()

  await expectWorkingCommand(baton, home, sessionId, page)
})

test('the hook and the MCP entry that it sets up need no Node', async ({ home, desktop }) => {
  const { sessionId } = await workIn(home)
  writeFiles(home, { 'app/HANDOFF.md': digest({ goal: 'Ship it', next: 'Tag the release' }) })
  const window = windowOf(await pageOf(startApp(home, desktop!, '--remote-debugging-port=0')))
  await window.indexed()
  await window.go('>settings')
  await window.page.getByRole('switch', { name: 'Hooks and MCP server' }).click()
  await window.button('Add to Claude Code').click()
  await expect(window.toast).toContainText('Set up')
  const read = (file: string) => JSON.parse(readFileSync(path.join(home, file), 'utf8'))
  const options = { cwd: path.join(home, 'app'), env: environmentFor(home) }

  const { command } = read('.claude/settings.json').hooks.SessionStart[0].hooks[0]
  const notice = execFileSync('/bin/sh', ['-c', command], { ...options, input: '' })
  expect(String(notice)).toContain('HANDOFF.md')

  const server = read('.claude.json').mcpServers.baton
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StdioClientTransport({ ...options, ...server, env: { ...options.env, ...server.env } }),
  )
  const found = await client.callTool({ name: 'search', arguments: { query: 'cents' } })
  await client.close()
  expect(JSON.stringify(found.content)).toContain(sessionId)
})
