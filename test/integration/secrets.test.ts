import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { screenedSnapshots, snapshots } from '../../electron/core/archive/record-kinds'
import { openArchive } from '../../electron/core/archive/open'
import { EXITS } from '../../electron/core/gate/exits'
import { createLog } from '../../electron/core/system/log'
import { placesUnder } from '../../electron/core/system/places'
import { listedThreads, promptRowOf } from '../../electron/main/tray/prompt-rows'
import { rememberRows } from '../../electron/main/tray/remembered-rows'
import { WritableDialect } from '../../shared/models/writing'
import { HOUR_MS } from '../../shared/time'
import { agentHome, SOON } from '../support/agents'
import { openCore } from '../support/core'
import { environmentFor } from '../support/environment'
import { tempFolder } from '../support/folders'
import { connectMcp } from '../support/mcp'
import { tempRepo } from '../support/repo'
import { egregoreTeam, PEOPLE } from '../support/team/remotes'

/** None looks like a secret by itself. Each is named once, where its key says. */
const PLANTED = {
  prompt: 'plum7tree',
  reply: 'quince8bush',
  command: 'sloe9hedge',
  output: 'damson4grove',
  argument: 'medlar5row',
  env: 'rowan6copse',
  nestedEnv: 'elder3thicket',
}
const KEY_LINES = ['MIIEvQ', 'AoIBAQ', 'kQ2x7p'].map((start) => start + 'b3Bl5nNz'.repeat(7))
const KEY = ['BEGIN', 'END']
  .map((word) => `-----${word} RSA PRIVATE` + ' KEY-----')
  .join(`\n${KEY_LINES.join('\n')}\n`)
const BARE = [...Object.values(PLANTED), KEY_LINES[1]].join(' ')

/** Also the start of a value, which is what a cut would leave. */
const leaksIn = (said: unknown) =>
  [...Object.values(PLANTED), ...KEY_LINES].filter((value) =>
    JSON.stringify(said).includes(value.slice(0, 6)),
  )

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1'))

async function plantedHome() {
  const agents = agentHome()
  const repo = await tempRepo(path.join(agents.home, 'shop'))
  await repo.commit({ '.gitignore': '.env\n', 'src/mail.ts': 'old\n' }, `Mail with ${BARE}`)
  repo.write({
    '.env': `MAILER=${PLANTED.env}\n`,
    'apps/web/.env': `RELAY=${PLANTED.nestedEnv}\n`,
    'src/mail.ts': `send('${BARE}')\n`,
  })
  const handoff = `# Handoff\n\n## Goal\nMail with ${BARE}\n\n## Next steps\n- Call \`src/mail.ts\` with ${BARE}\n`
  repo.write({ 'HANDOFF.md': handoff })
  // A handoff that is newer than the session would settle its recovery.
  const savedAt = new Date(Date.now() - HOUR_MS)
  utimesSync(repo.path('HANDOFF.md'), savedAt, savedAt)
  const writer = agents
    .session(repo.folder)
    .prompt(`Fix the mailer with ${BARE}. Never log ${BARE}.`)
    .prompt(`The password is ${PLANTED.prompt}`)
    .reply(`I set api_key: "${PLANTED.reply}"`)
    .bash(`mysql -u app -p${PLANTED.command}`, 'ok')
    .tool('mcp__db__connect', { password: PLANTED.argument }, 'ok')
    .subagent({ brief: 'Look around' }, (agent) =>
      agent.bash('printenv', `DB_PASSWORD=${PLANTED.output}`).reply('Seen.'),
    )
    .write('HANDOFF.md', handoff)
    .todos([{ content: `Try ${BARE}`, status: 'in_progress' }])
    .edit('src/mail.ts', 'old', `send('${BARE}')`, { originalFile: 'old\n' })
    .reply(`The mailer refuses ${BARE}.`)
    .bash('cat key.pem && ./mail', `${'log\n'.repeat(4000)}${KEY}`, { exitCode: 1 })
    .bash(`./mail ${BARE}`)
  return { ...agents, repo, writer }
}

test('secrets planted in prompt, reply, command, output and .env reach no exit', async () => {
  const { home, repo, writer, run } = await plantedHome()
  const { remotes, checkOut } = egregoreTeam(tempFolder())
  const workspace = checkOut(PEOPLE.ana, home).core.folder
  const places = placesUnder(home)
  const log = createLog(places, 'test')
  const machine = { platform: process.platform, env: environmentFor(home) }
  const core = openCore(home, Date.now, { log, machine })
  const call = core.call as (name: string, input: object) => Promise<unknown>
  const { folder } = repo
  const session = writer.sessionId
  const left: Record<string, unknown> = {}

  const agent = run(writer)
  core.subscribe((event) => void (event.type === 'died' && (left.notification = event)))
  core.watch()
  // A death before the watch has begun is history, and is not announced.
  await expect.poll(() => core.call('mirror.status', {}), SOON).toMatchObject({ hasScanned: true })
  await expect.poll(() => core.call('sessions.list', {}), SOON).toMatchObject([{ ending: 'live' }])
  await agent.kill()
  await expect.poll(() => left.notification, SOON).toBeDefined()
  await core.scan()

  // Each call takes the fields that it knows from one input, so a new call is tried too.
  const [{ id: handoff }] = await core.call('handoffs.list', { project: folder })
  const { edits, items } = await core.call('recovery.get', { id: session })
  const common = {
    ...{ session, folder, workspace, project: folder, path: repo.path('HANDOFF.md') },
    ...{ transcript: writer.path, trigger: 'auto', reason: 'other', query: 'mailer' },
    ...{ older: handoff, newer: handoff, ids: [handoff], sha: repo.raw('rev-parse', 'HEAD') },
    ...{ item: items[0].id, isTicked: true, isRule: true, text: BARE, anchor: edits[0].anchor },
    ...{ target: { folder }, source: { session }, filename: 'export' },
    draft: { topic: 'Mail', briefing: `Uses ${BARE}`, goal: BARE },
  }
  const write = { target: { folder, session, dialect: 'digest' } }
  const special: Record<string, object | null> = {
    'recovery.patch': { toolUseId: edits.at(-1)!.toolUseId, path: undefined },
    'history.why': { target: { file: repo.path('src/mail.ts'), line: 1 } },
    'validation.patch': { path: 'src/mail.ts' },
    'handoffs.import': { name: 'HANDOFF.md', base64: btoa(readFileSync(common.path, 'utf8')) },
    'writing.preview': write,
    'writing.keepDraft': write,
    // Saving is tried below. The others start programs with a prompt that is among the answers.
    ...{ 'writing.save': null, 'terminal.resume': null, 'handoffs.openInEditor': null },
    'team.pickUp': null,
  }
  for (const [name, exit] of Object.entries(EXITS)) {
    if (!('whose' in exit || 'rows' in exit) || special[name] === null) continue
    const id = name.startsWith('handoffs.') ? handoff : session
    left[name] = await call(name, { ...common, id, ...special[name] })
  }
  for (const target of [{ session }, { handoff }, { file: common.path }]) {
    left[`prompt of ${Object.keys(target)}`] = await call('prompts.resume', { target })
  }
  left.snippets = await Promise.all(Object.values(PLANTED).map((value) => core.search(value)))
  left.error = await call('sessions.item', {
    id: session,
    anchor: { subagent: BARE, seq: 0 },
  }).then(
    () => null,
    (error: Error) => error.message,
  )

  const rows = listedThreads(await core.call('projects.list', {}))
  rememberRows(places.trayRowsPath, log).keep(
    rows.map((row) => promptRowOf(row.project, row.thread)),
  )
  left.tray = readFileSync(places.trayRowsPath, 'utf8')

  const mcp = await connectMcp(home, folder)
  left.mcp = [
    await mcp.call('read_session', { session_id: session, max_chars: 100 }),
    await mcp.call('recover_session', { session_id: session }),
    await mcp.call('read_handoff', { handoff_id: handoff }),
  ]

  left.export = filesUnder(repo.path('memory-bank'))
  for (const dialect of WritableDialect.options) {
    const { target, draft } = await core.call('writing.draft', { folder, session, dialect })
    const request = { target, draft: { ...draft, cautions: [`Mind ${BARE}`] } }
    const { stamp, agreements } = await core.call('writing.preview', request)
    const agreed = agreements.map(({ id }) => id)
    const saved = await core.call('writing.save', { ...request, stamp, agreed })
    left[`${dialect} file`] = [saved, readFileSync(saved.path, 'utf8')]
  }

  const send = async (topic: string) => {
    const draft = { ...common.draft, topic }
    const { id } = await core.call('team.save', { workspace, folder, draft })
    return core.call('team.deliver', { workspace, id, mayPush: true })
  }
  left.push = [await send('Mail'), remotes.memory.git('log', '--all', '-p')]
  const refusal = path.join(remotes.memory.folder, 'hooks', 'pre-receive')
  writeFileSync(refusal, `#!/bin/sh\necho PASSWORD=${PLANTED.output} >&2\nexit 1\n`)
  chmodSync(refusal, 0o755)
  left.refusedPush = await send('Mail again')
  log.error('A parser failed', new SyntaxError(`near "token=${PLANTED.reply}"`))
  const logFile = path.join(places.logDir, 'test.log')
  await expect.poll(() => existsSync(logFile) && readFileSync(logFile, 'utf8')).toContain('parser')
  left.logs = filesUnder(places.logDir)

  const leaks = Object.entries(left).flatMap(([exit, said]) =>
    leaksIn(said).map((value) => `${exit}: ${value}`),
  )
  expect(leaks).toEqual([])
  // The text did get there, with a mark in each secret's place.
  const marked = Object.keys(left).filter((exit) => JSON.stringify(left[exit]).includes('[hidden]'))
  expect(marked).toEqual(
    expect.arrayContaining([
      ...['notification', 'tray', 'logs', 'mcp', 'push', 'refusedPush', 'export', 'error'],
      ...['snippets', 'sessions.list', 'sessions.conversation', 'timeline.page', 'commits.get'],
      ...['history.outline', 'history.why'],
      ...['recovery.get', 'recovery.patch', 'prompts.resume', 'bundles.generate', 'handoffs.get'],
      ...['validation.get', 'validation.patch', 'hooks.instructions', 'hooks.notice'],
      ...WritableDialect.options.map((dialect) => `${dialect} file`),
    ]),
  )
  const exact = await call('recovery.patch', {
    id: session,
    ...special['recovery.patch'],
    exact: true,
  })
  expect(leaksIn(exact)).toContain(PLANTED.env)
}, 180_000)

test('the notice hides what a session gives away before the index has read it', async () => {
  const { session, leaveKilled, openCore: open, home } = agentHome()
  leaveKilled(
    session()
      .prompt(`Log in with ${PLANTED.output}`)
      .bash('printenv', `DB_PASSWORD=${PLANTED.output}`)
      .bash(`./login ${PLANTED.output}`),
  )
  const notice = await open().call('hooks.notice', {
    session: null,
    folder: path.join(home, 'app'),
  })
  expect(notice?.forAgent).toContain('./login [hidden]')
  expect(leaksIn(notice)).toEqual([])
})

test('a secret that is also an ending or the name of the project breaks neither', async () => {
  const core = openCore()
  const cwd = path.join(core.home, 'shop-db')
  const said = 'DB_PASSWORD=finished PGPASSWORD=shop-db'
  core
    .session({ cwd })
    .prompt('Open shop-db')
    .bash('env', said)
    .reply('Ok')
    .endTurn()
    .exit()
    .flush()
  await core.scan()
  expect(await core.call('sessions.list', {})).toMatchObject([
    { ending: 'finished', project: cwd, title: 'Open shop-db' },
  ])
})

test('snapshots take no .env file or key, and lose those that they held', async () => {
  const core = openCore()
  const repo = await tempRepo(path.join(core.home, 'shop'))
  await repo.commit({ 'a.ts': 'one\n' })
  const env = `MAILER=${PLANTED.env}\n`
  repo.write({ 'a.ts': 'two\n', 'api/.env.local': env, deploy: KEY, '.env.example': 'MAILER=\n' })
  repo.write({ 'HANDOFF.md': '# Handoff\n\n## Goal\nShip it\n\n## Next steps\n- Test\n' })
  await core.call('projects.add', { path: repo.folder })
  await core.scan()
  const archive = openArchive(core.places.archiveDir)
  const [[id, taken]] = snapshots.all(archive)
  const kinds = () =>
    Object.fromEntries(snapshots.get(archive, id)!.files.map((file) => [file.path, file.kind]))
  const expected = {
    'a.ts': 'text',
    '.env.example': 'text',
    'api/.env.local': 'unkept',
    deploy: 'unkept',
  }
  expect(kinds()).toMatchObject(expected)

  const texts: Record<string, string> = { 'api/.env.local': env, deploy: KEY }
  const files = taken.files.map((file) =>
    file.path in texts ? { kind: 'text' as const, path: file.path, text: texts[file.path] } : file,
  )
  await archive.write(() => {
    snapshots.update(archive, id, { ...taken, files })
    screenedSnapshots.remove(archive, 'all')
  })
  expect(leaksIn(filesUnder(core.places.archiveDir))).toContain(PLANTED.env)

  await core.call('mirror.refresh', {})

  expect(kinds()).toMatchObject(expected)
  archive.close()
  expect(leaksIn(filesUnder(core.places.archiveDir))).toEqual([])
})

test('the diff of an .env file shows no value, not even one that it no longer holds', async () => {
  const core = openCore()
  const repo = await tempRepo(path.join(core.home, 'shop'))
  await repo.commit({
    '.env': `mailer=${PLANTED.env}\n`,
    'HANDOFF.md': '# Handoff\n\n## Goal\nShip\n',
  })
  repo.write({ '.env': 'mailer=\n' })
  const { hunks } = await core.call('validation.patch', {
    target: { folder: repo.folder },
    path: '.env',
  })
  expect(hunks[0].lines).toEqual(['-mailer=[hidden]', '+mailer='])
})
