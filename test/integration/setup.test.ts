import { execFileSync } from 'node:child_process'
import { existsSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from 'vitest'
import { batonJson, runBaton } from '../support/baton'
import { openCore } from '../support/core'
import { environmentFor } from '../support/environment'
import { tempFolder, writeFiles } from '../support/folders'
import { inShell, shownMode } from '../support/systems'

const SETTINGS = '.claude/settings.json'
const STATE = '.claude.json'
const THEIR_HOOK = { matcher: 'startup', hooks: [{ type: 'command', command: 'echo hi' }] }
const THEIRS = {
  [SETTINGS]: { hooks: { SessionStart: [THEIR_HOOK] }, model: 'opus' },
  [STATE]: { mcpServers: { db: { command: 'db', env: { DB_PASSWORD: 'hunter2-Xy81' } } } },
}

function homeWith(files: Parameters<typeof writeFiles>[1]) {
  const core = openCore()
  writeFiles(core.home, files)
  const read = (file: string) => readFileSync(path.join(core.home, file), 'utf8')
  return {
    ...core,
    read,
    json: (file: string) => JSON.parse(read(file).trim()),
    apply: (isWanted: boolean) => core.call('setup.apply', { isWanted }),
  }
}

const written = (format: (json: object) => string) =>
  Object.fromEntries(Object.entries(THEIRS).map(([file, json]) => [file, format(json)]))

test('the command shows the change, and writes it only when told to', async () => {
  const home = path.join(tempFolder(), "Ann's $HOME")
  writeFiles(home, { 'app/HANDOFF.md': '# Handoff\n\n## Next steps\n- Go on\n' })
  const asked = await runBaton(home, ['setup'])
  expect(asked).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') })
  expect(asked.stdout).toMatch(/settings\.json \(new file\)[^]*\+ +"PreCompact"[^]*"mcp"/)
  expect(existsSync(path.join(home, STATE))).toBe(false)

  expect(await batonJson(home, ['setup', '--yes'])).toMatchObject({
    state: 'absent',
    written: true,
  })
  expect(await batonJson(home, ['setup'])).toMatchObject({ state: 'installed', changes: [] })
  const json = (file: string) => JSON.parse(readFileSync(path.join(home, file), 'utf8'))
  expect(json(STATE).mcpServers.baton).toEqual({
    type: 'stdio',
    command: process.execPath,
    args: [path.resolve('dist/cli/index.cjs'), 'mcp'],
    env: { BATON_HOME: home },
  })
  expect(statSync(path.join(home, STATE)).mode & 0o777).toBe(shownMode(0o600))

  const { command } = json(SETTINGS).hooks.SessionStart[0].hooks[0]
  const input = JSON.stringify({ cwd: path.join(home, 'app') })
  const env = environmentFor(tempFolder(), { PATH: '/nowhere' })
  expect(String(execFileSync(...inShell(command), { env, input }))).toContain('HANDOFF.md')

  await batonJson(home, ['setup', '--remove', '--yes'])
  expect([json(SETTINGS), json(STATE)]).toEqual([{}, {}])
})

test.each<[string, (json: object) => string]>([
  ['two spaces', (json) => `${JSON.stringify(json, null, 2)}\n`],
  ['four spaces and no last line end', (json) => JSON.stringify(json, null, 4)],
  [
    'tabs, CRLF and a mark',
    (json) => `\uFEFF${JSON.stringify(json, null, '\t').replaceAll('\n', '\r\n')}`,
  ],
])('files with %s keep the rest, and removal gives their bytes back', async (_, format) => {
  const before = written(format)
  const { apply, json, read } = homeWith(before)
  expect(JSON.stringify(await apply(true))).not.toContain('hunter2')
  expect(json(SETTINGS)).toMatchObject({ model: 'opus', hooks: { SessionStart: [THEIR_HOOK, {}] } })
  expect(json(STATE)).toMatchObject(THEIRS[STATE])
  expect((await apply(true)).changes).toEqual([])
  await apply(false)
  expect({ [SETTINGS]: read(SETTINGS), [STATE]: read(STATE) }).toEqual(before)
})

test('a file on one line, an empty one and a linked one are all set up', async () => {
  const { apply, json, home } = homeWith({
    'dot/s.json': JSON.stringify(THEIRS[SETTINGS]),
    '.claude/x': '',
    [STATE]: '',
  })
  symlinkSync(path.join(home, 'dot/s.json'), path.join(home, SETTINGS))
  await apply(true)
  expect(json('dot/s.json').hooks.SessionEnd).toHaveLength(1)
  expect(lstatSync(path.join(home, SETTINGS)).isSymbolicLink()).toBe(true)
  await apply(false)
  expect(json(SETTINGS)).toEqual(THEIRS[SETTINGS])
})

test('the entries of a Baton that has moved are replaced', async () => {
  const old = { type: 'command', command: '/old/node /old/index.mjs hook SessionStart # Baton' }
  const server = { command: '/old/node', args: ['/old/index.mjs', 'mcp'], env: { TZ: 'UTC' } }
  const { apply, json } = homeWith({
    [SETTINGS]: JSON.stringify({
      hooks: { SessionStart: [{ hooks: [old, ...THEIR_HOOK.hooks] }] },
    }),
    [STATE]: JSON.stringify({ mcpServers: { baton: server } }),
  })
  expect((await apply(true)).state).toBe('outdated')
  expect(json(SETTINGS).hooks.SessionStart).toEqual([
    { hooks: THEIR_HOOK.hooks },
    {
      hooks: [
        expect.objectContaining({
          timeout: 15,
          command: expect.stringContaining(process.execPath),
        }),
      ],
    },
  ])
  expect(json(STATE).mcpServers.baton).toMatchObject({ command: process.execPath, env: server.env })
})

test.each([
  [SETTINGS, '{ "model": "opus", }', 'not valid JSON'],
  [SETTINGS, '[]', 'not a JSON object'],
  [SETTINGS, '{ "hooks": { "PreCompact": {} } }', 'not a list'],
  [SETTINGS, '{ "hooks": {}, "hooks": {} }', 'a key twice'],
  [STATE, '{ "mcpServers": [] }', 'not an object'],
  [STATE, '{ "mcpServers": { "baton": { "url": "x" } } }', 'another MCP server'],
])('%s holding %s is refused, and neither file is touched', async (file, text, cause) => {
  const before = { [SETTINGS]: '{}', [STATE]: '{}', [file]: text }
  const { apply, read } = homeWith(before)
  await expect(apply(true)).rejects.toThrow(new RegExp(`${path.basename(file)}: .*${cause}`))
  expect({ [SETTINGS]: read(SETTINGS), [STATE]: read(STATE) }).toEqual(before)
})

test('CLAUDE_CONFIG_DIR takes in both files', async () => {
  const [home, config] = [tempFolder(), tempFolder()]
  const env = { BATON_HOME: '', CLAUDE_CONFIG_DIR: config }
  const { changes } = await batonJson(home, ['setup', '--preview'], { env })
  expect(changes.map(({ path: file }) => path.relative(config, file))).toEqual([
    'settings.json',
    STATE,
  ])
})

test('hooks of an earlier setup gain their timeout, and one that the user chose stays', async () => {
  const { apply, json, home } = homeWith({})
  await apply(true)
  const { hooks } = json(SETTINGS)
  delete hooks.SessionEnd[0].hooks[0].timeout
  hooks.SessionStart[0].hooks[0].timeout = 99
  writeFiles(home, { [SETTINGS]: JSON.stringify({ hooks }) })

  expect(await apply(true)).toMatchObject({ state: 'outdated' })
  expect(json(SETTINGS).hooks).toMatchObject({
    SessionStart: [{ hooks: [{ timeout: 99 }] }],
    SessionEnd: [{ hooks: [{ timeout: 15 }] }],
  })
  expect(existsSync(path.join(home, '.codex'))).toBe(false)
})

const CODEX_CONFIG = '.codex/config.toml'

test.each(['\n', '\r\n'])(
  'Codex is set up too, and removal gives its bytes back (%j)',
  async (end) => {
    const before = ['# Mine', 'model = "o"', '[mcp_servers.db]', 'command = "db"', ''].join(end)
    const { apply, json, read, call } = homeWith({ [CODEX_CONFIG]: before })
    await apply(true)

    expect(parseToml(read(CODEX_CONFIG)).mcp_servers).toMatchObject({
      db: { command: 'db' },
      baton: { args: [expect.any(String), 'mcp'] },
    })
    expect(Object.keys(json('.codex/hooks.json').hooks)).toEqual(['SessionStart', 'SessionEnd'])
    expect(await call('setup.plan', { isWanted: true })).toMatchObject({
      state: 'installed',
      changes: [],
    })
    await apply(false)
    expect([read(CODEX_CONFIG), json('.codex/hooks.json')]).toEqual([before, {}])
  },
)

test('an earlier entry for Codex is replaced, with the user’s additions and the next comment kept', async () => {
  const own = '[mcp_servers.baton]\ncommand = "old"\nargs = ["mcp"]\nstartup_timeout_sec = 20\n'
  const { apply, read } = homeWith({ [CODEX_CONFIG]: `${own}\n# Looks\n[tui]\ntheme = "x"\n` })
  await apply(true)

  expect(read(CODEX_CONFIG)).toMatch(/^# Looks\n\[tui\][^]*startup_timeout_sec = 20\n/)
  expect(read(CODEX_CONFIG)).not.toContain('"old"')
})

test.each([
  ['key = hunter2', 'not valid TOML at line 1'],
  ['mcp_servers = { db = { command = "db" } }', 'one table for each server'],
  ['[mcp_servers.baton]\ncommand = "other"', 'another MCP server'],
])('Codex’s configuration %j is left alone', async (text, cause) => {
  const { apply, read } = homeWith({ [CODEX_CONFIG]: text })

  await expect(apply(true)).rejects.toThrow(cause)
  expect(read(CODEX_CONFIG)).toBe(text)
})
