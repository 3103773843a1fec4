import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { UNUSED_PID, writeRegistryEntry } from '../../electron/core/demo/registry-writer'
import { placesUnder } from '../../electron/core/system/places'
import { listServices, servicesFolder } from '../../electron/service/command-socket/listing'
import { type BatonOptions, runBaton, startServe } from '../support/baton'
import { eventually, openCore } from '../support/core'
import { PRINT_CORE_USE } from '../support/core-use'
import { tempFolder, writeFiles } from '../support/folders'
import { IS_WINDOWS, needsLinux, needsPosix } from '../support/systems'

async function baton(home: string, args: string[], options: BatonOptions = {}) {
  const env = { ...PRINT_CORE_USE, ...options.env }
  const { code, stdout, stderr } = await runBaton(home, args, { ...options, env })
  expect(code, stderr).toBe(0)
  return { stdout, wasServed: stderr.endsWith('no core\n') }
}

/** On a busy machine a service can be slow enough to count as hung. */
const served = (...args: Parameters<typeof baton>) =>
  eventually(async () => {
    const { stdout, wasServed } = await baton(...args)
    expect(wasServed).toBe(true)
    return stdout
  })

async function homeWithService(home = tempFolder()) {
  const core = openCore(home)
  const cwd = path.join(home, 'code', 'shop')
  fs.mkdirSync(cwd, { recursive: true })
  // Far from the full hour, so that two answers give it the same age.
  const startAt = Date.now() - 130 * 60_000
  const session = core
    .session({ startAt })
    .prompt('Round the marzipan total')
    .bash('npm test')
    .flush()
  const { sessionId } = session
  writeRegistryEntry(core.places.claudeDir, { pid: UNUSED_PID, sessionId, cwd, status: 'busy' })
  await core.scan()
  await core.call('settings.update', { hasSeenArchiveNotice: true })
  const service = await startServe(home)
  onTestFinished(async () => void (await service.stop('SIGKILL')))
  return { home, cwd, session, service, listed: listServices(core.places)[0] }
}

test('a running service answers as the command would, also in a home too deep for a socket', async () => {
  const deep = path.join(tempFolder(), 'a-long-name-'.repeat(8))
  const { home, cwd, session, service, listed } = await homeWithService(deep)
  const requests: [string[], BatonOptions?][] = [
    [['search', 'marzipan project:.'], { cwd }],
    [['--json', 'sessions']],
    [['status']],
    [['hook', 'SessionStart'], { input: JSON.stringify({ session_id: 'new', cwd }) }],
  ]

  const answers = await Promise.all(requests.map((request) => served(home, ...request)))
  await service.stop()
  const own = await Promise.all(requests.map((request) => baton(home, ...request)))

  expect(own).toEqual(answers.map((stdout) => ({ stdout, wasServed: false })))
  for (const stdout of answers) expect(stdout).toContain(session.sessionId.slice(0, 8))
  if (IS_WINDOWS) return
  expect(Buffer.byteLength(listed.address)).toBeLessThan(104)
  expect(fs.existsSync(path.dirname(listed.address))).toBe(false)
  expect(fs.readdirSync(servicesFolder(placesUnder(home)))).toEqual([])
})

test('only who can read the key is answered, and only for a few calls', async () => {
  const { listed } = await homeWithService()
  async function heard(...messages: object[]) {
    const socket = connect(listed.address).setEncoding('utf8')
    let text = ''
    socket.on('data', (more) => (text += more).includes('"id"') && socket.destroy())
    socket.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''))
    await once(socket, 'close')
    return text
  }
  const request = { id: 1, name: 'sessions.list', input: {}, folder: '.' }
  const greeting = { key: listed.commandKey }

  expect(await heard(request)).toBe('')
  expect(await heard({ key: 'f'.repeat(64) }, request)).toBe('')
  expect(await heard(greeting, request)).toContain('marzipan')
  expect(await heard(greeting, { ...request, name: 'archive.deleteCopies' })).toContain(
    'not served',
  )
  if (IS_WINDOWS) return
  expect(fs.statSync(listed.file).mode & 0o777).toBe(0o600)
  expect(fs.statSync(path.dirname(listed.address)).mode & 0o777).toBe(0o700)
})

test('a command does its own work beside a service that differs, hangs, has died or is an impostor', async () => {
  const { home, service, listed } = await homeWithService()
  async function expectOwnWork(options?: BatonOptions) {
    const { stdout, wasServed } = await baton(home, ['search', 'marzipan'], options)
    expect([stdout.includes('marzipan'), wasServed]).toEqual([true, false])
  }
  await served(home, ['search', 'marzipan'])

  await Promise.all([
    expectOwnWork({ env: { TZ: 'Asia/Tokyo' } }),
    expectOwnWork({ env: { BATON_NOW: '2030-01-01T00:00:00Z' } }),
  ])
  const setting = JSON.stringify({ ...JSON.parse(listed.setting), build: 'another' })
  fs.writeFileSync(listed.file, JSON.stringify({ ...listed, setting }))
  await expectOwnWork()
  fs.writeFileSync(listed.file, JSON.stringify(listed))
  if (!IS_WINDOWS) {
    // Stopped while it wrote to a database, it would hold up any other process too.
    await served(home, ['search', 'marzipan'])
    service.child.kill('SIGSTOP')
    await expectOwnWork()
  }
  await service.stop('SIGKILL')
  await expectOwnWork()

  let told = ''
  let key: string | null = 'a guess'
  if (!IS_WINDOWS) fs.rmSync(listed.address)
  const standIn = createServer((socket) => {
    socket.on('error', () => undefined).on('data', (text) => (told += text))
    if (key !== null) return void socket.write(`${JSON.stringify({ key })}\n`)
    const chatter = setInterval(() => socket.write('.'), 20)
    socket.on('close', () => clearInterval(chatter))
  }).listen(listed.address)
  onTestFinished(() => void standIn.close())
  await expectOwnWork()
  expect(told).toBe(`${JSON.stringify({ key: listed.commandKey })}\n`)
  // It greets as the service did, and then hangs.
  key = listed.serviceKey
  await expectOwnWork()
  // It keeps talking, and never ends its greeting.
  key = null
  await expectOwnWork()
})

describe('a core that watches', () => {
  async function watching() {
    const core = openCore()
    const session = core.session().prompt('hello').flush()
    const elsewhere = path.join(tempFolder(), 'linked.jsonl')
    const linked = core.session().prompt('hello again').flush()
    fs.renameSync(linked.path, elsewhere)
    fs.symlinkSync(elsewhere, linked.path)
    core.watch()
    await eventually(async () =>
      expect((await core.call('mirror.status', {})).hasScanned).toBe(true),
    )
    async function found(word: string) {
      await core.call('mirror.refresh', { isWatched: true })
      return core.found(word)
    }
    return { core, session, linked, found }
  }

  test('knows at once of whatever was written just before', async () => {
    needsPosix('symbolic links')
    const { core, session, linked, found } = await watching()

    for (const word of ['alpha', 'bravo', 'charlie']) {
      session.reply(word).flush()
      expect(await found(word)).toEqual([session.sessionId])
    }
    linked.reply('delta').flush()
    expect(await found('delta')).toEqual([linked.sessionId])
    const prompt = { display: 'echo', timestamp: Date.now(), project: '/a', sessionId: 'lone' }
    writeFiles(core.places.claudeDir, { 'history.jsonl': `${JSON.stringify(prompt)}\n` })
    expect(await found('echo')).toEqual(['lone'])
    const inNewFolder = core.session({ cwd: '/somewhere/new' }).prompt('foxtrot').flush()
    expect(await found('foxtrot')).toEqual([inNewFolder.sessionId])
    const claudeDir = tempFolder()
    const inNewRoot = core.session({ claudeDir }).prompt('golf').flush()
    const settings = JSON.stringify({ claudeFolders: [claudeDir] })
    writeFiles(core.places.archiveDir, { 'settings.json': settings })
    expect(await found('golf')).toEqual([inNewRoot.sessionId])
  })

  test('looks at no file while nothing changes, and still finds a handoff just written', async () => {
    needsLinux('its prompt file events')
    const { core, found } = await watching()
    const [shop, later] = ['shop', 'later'].map((name) => path.join(core.home, 'code', name))
    const handoff = (word: string) => ({ 'HANDOFF.md': `# Handoff\n\n## Next steps\n- ${word}\n` })
    const listings = vi.spyOn(fs, 'readdirSync')
    syncBuiltinESMExports()
    onTestFinished(() => (listings.mockRestore(), syncBuiltinESMExports()))
    const untilNothingIsListed = () =>
      eventually(async () => {
        listings.mockClear()
        await core.call('mirror.refresh', { isWatched: true })
        const listed = listings.mock.calls.map(([folder]) => String(folder))
        expect(listed.filter((folder) => /projects|code.shop/.test(folder))).toEqual([])
      })
    await core.call('mirror.refresh', {})
    expect(listings.mock.calls.join()).toContain('projects')

    core.session({ cwd: later }).prompt('hello').flush()
    for (const [folder, word] of [
      [shop, 'hotel'],
      [shop, 'india'],
      [later, 'juliett'],
    ]) {
      await untilNothingIsListed()
      writeFiles(folder, handoff(word))
      expect(await found(word)).toHaveLength(1)
    }
  })
})
