import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { createDemoHome } from '../../electron/core/demo'
import { BATON, findOnPath } from '../../scripts/tools/programs'
import { agentHome } from '../support/agents'
import { batonJson, runBaton, startBaton } from '../support/baton'
import { environmentFor, programsFolder } from '../support/environment'
import { tempFolder } from '../support/folders'
import { needsPosix } from '../support/systems'

const ESCAPE = '\x1b'
const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/

async function sampleHome() {
  const home = tempFolder()
  await createDemoHome(home, Date.now())
  return { home, billing: path.join(home, 'code', 'billing-api') }
}

function homeWith(...prompts: string[]) {
  const { home, session } = agentHome()
  const writers = prompts.map((prompt, at) =>
    session(undefined, { sessionId: `abc${at}-0000` })
      .prompt(prompt)
      .reply('Done')
      .exit()
      .flush(),
  )
  return { home, writers }
}

function expectFields(value: object, fields: string) {
  expect(Object.keys(value)).toEqual(expect.arrayContaining(fields.split(' ')))
}

describe('JSON', () => {
  test('has the fields that scripts depend on, in the promised order', async () => {
    const { home, billing } = await sampleHome()
    const json = (...args: string[]) => batonJson(home, args, { cwd: path.join(billing, 'src') })

    const scan = await json('scan')
    expect(scan).toMatchObject({ projects: 7, sessions: 26, handoffs: 6, warnings: [] })
    expect([scan.mirrorPath, scan.archivePath].map(existsSync)).toEqual([true, true])

    const projects = await json('projects')
    expectFields(projects[0], 'path name branch lastActiveAt nextStep')
    expect(projects[0]).toMatchObject({ name: 'storefront', isLive: true })
    expect(projects[0].nextStep).toMatch(/^Searching for "creme" should find/)
    expect(projects[0].threads[1].nextStep).toContain('shipping options')
    expect(projects.at(-1)).toMatchObject({ name: 'tax-notes', branch: null })

    const sessions = await json('sessions')
    expectFields(sessions[0], 'id agent cwd project title startedAt endedAt promptCount')
    expectFields(sessions[0], 'toolCallCount ending needsRecovery resumable')
    const times = sessions.map(({ endedAt }: { endedAt: string }) => endedAt)
    expect(times).toEqual(times.toSorted().toReversed())
    expect(times[0]).toMatch(ISO_TIME)
    expect(await json('sessions', '--needs-recovery')).toMatchObject([
      { project: billing, ending: 'cut-off' },
      { ending: 'usage-limit' },
      { project: path.join(home, 'code', 'status-page'), ending: 'cut-off' },
    ])
    expect(await json('sessions', '--project', '.', '--limit', '1')).toEqual([sessions[1]])

    const versions = await json('handoffs', '--project', billing, '--versions')
    expect(versions).toHaveLength(3)
    expectFields(versions[0], 'id path dialect project title writtenAt nextStep')

    for (const target of ['../HANDOFF.md', versions[0].id.slice(0, 10)]) {
      const shown = await json('show', target)
      expectFields(shown, 'dialect title writtenAt branch commit author recipients goal warnings')
      expectFields(
        shown,
        'done partial notDone decisions failedApproaches questions cautions files',
      )
      expect(shown.nextSteps).toEqual([{ text: versions[0].nextStep, line: 19 }])
    }

    const hits = await json('search', 'jitter', '--limit', '1')
    expect(hits).toHaveLength(1)
    expectFields(hits[0], 'kind id project title snippet at')
    expectFields(await json('resume'), 'prompt tokens sources')
  })

  test('of a session holds its conversation and its subagents, without secrets', async () => {
    const { home, session } = agentHome()
    const writer = session().prompt('The password is plum7tree')
    for (const description of ['One', 'Two']) {
      writer.subagent({ description }, (agent) => agent.reply(`Did ${description}`))
    }
    for (let turn = 0; turn < 60; turn++) writer.reply(`Reply ${turn}`)
    const shown = await batonJson(home, ['show', writer.flush().sessionId])

    expect(shown.conversation[0].body.text).toBe('The password is [hidden]')
    expect(shown.conversation.at(-1).body.text).toBe('Reply 59')
    expect(shown.subagents).toHaveLength(2)
  })

  test('is an empty list on an empty home', async () => {
    const home = tempFolder()
    for (const args of [['projects'], ['sessions'], ['handoffs'], ['search', 'x'], ['reopen']]) {
      expect(await batonJson(home, args)).toEqual([])
    }
  })
})

describe('exit codes', () => {
  test.each([
    [2, ['sesions'], 'sessions'],
    [2, ['search'], 'query'],
    [2, ['sessions', '--limit', '0'], '--limit'],
    [2, ['show', ''], 'empty'],
    [2, ['add', ''], 'empty'],
    [2, ['forget', 'abc0'], '--yes'],
    [2, ['settings', 'keepCopies', 'maybe'], 'keepCopies'],
    [1, ['show', 'missing.md'], 'missing.md'],
    [1, ['show', 'abc'], 'Give more of the id'],
    [1, ['show', '.'], 'baton handoffs --project .'],
    [1, ['show', 'fff'], 'fff'],
    [1, ['pin', './missing'], 'not a folder'],
    [1, ['resume', 'abc0', '--budget', '1'], '--budget'],
  ])('%i for %j, with one line that names the cause', async (code, args, cause) => {
    const { home } = homeWith('One', 'Two')
    const result = await runBaton(home, [...args, '--json'])

    expect(result).toMatchObject({ code, stdout: '' })
    expect(result.stderr).toMatch(/^baton: .*\n$/)
    expect(result.stderr).toContain(cause)
  })

  test('1 for a clock that is no time, 0 for a damaged file', async () => {
    const { home, writers } = homeWith('One')
    const wrongClock = await runBaton(home, ['scan'], { env: { BATON_NOW: 'soon' } })
    expect(wrongClock).toMatchObject({ code: 1, stderr: expect.stringContaining('BATON_NOW') })

    writeFileSync(writers[0].path, '{"type":"user","mess\n', { flag: 'a' })
    expect((await batonJson(home, ['scan'])).warnings).toMatchObject([{ path: writers[0].path }])
  })
})

test('-- ends the flags, and a unique start stands for an id', async () => {
  const { home } = homeWith('Pass --json or --frozen-lockfile', 'Two')

  expect(await batonJson(home, ['search', '--', '--frozen-lockfile'])).toHaveLength(1)
  expect((await runBaton(home, ['search', '--', '--json'])).stdout).toContain('You: Pass --json')
  expect(await batonJson(home, ['show', 'abc1'])).toMatchObject({ id: 'abc1-0000', title: 'Two' })
})

test('BATON_HOME switches off the variables that point elsewhere', async () => {
  const [{ home }, other] = [homeWith('Mine'), homeWith('Other', 'Another')]
  const env = { CLAUDE_CONFIG_DIR: path.join(other.home, '.claude'), XDG_DATA_HOME: other.home }

  expect(await batonJson(home, ['sessions'], { env })).toMatchObject([{ title: 'Mine' }])
  expect(existsSync(path.join(other.home, 'baton'))).toBe(false)
  expect(await batonJson(home, ['sessions'], { env: { ...env, BATON_HOME: '' } })).toHaveLength(2)
})

test('escape codes in a transcript never reach the terminal', async () => {
  const { home, session } = agentHome()
  const noise = `${ESCAPE}]0;title\x07${ESCAPE}[2J\x9b31m\u202e`
  const writer = session()
    .prompt(`Repaint ${noise} the screen`)
    .bash(`echo ${noise}`)
    .exit()
    .flush()

  const commands = [['sessions'], ['search', 'repaint'], ['show', writer.sessionId, '--full']]
  for (const args of [...commands, ['resume', writer.sessionId], ['sessions', '--json']]) {
    const { stdout } = await runBaton(home, args)
    expect(stdout).toContain('Repaint')
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
  }
})

test.runIf(process.platform === 'linux')('a terminal gets colours, unless NO_COLOR is set', () => {
  const { home } = homeWith('One')
  const command = `'${process.execPath}' '${BATON}' sessions`
  const onTerminal = (env = {}) =>
    execFileSync(findOnPath('script')!, ['-qec', command, '/dev/null'], {
      env: environmentFor(home, { SHELL: '/bin/sh', ...env }),
      encoding: 'utf8',
    })

  expect(onTerminal()).toContain(`${ESCAPE}[2mID`)
  expect(onTerminal({ NO_COLOR: '1' })).toMatch(/^ID .*\r\nabc0-000 .* Finished +One\r\n$/)
})

test('a reader that leaves early is no failure', async () => {
  const { home, session } = agentHome()
  const writer = session().prompt('Talk')
  for (let turn = 0; turn < 300; turn++) writer.reply('word '.repeat(1000))
  await batonJson(home, ['scan'])
  const { child, finished } = startBaton(home, ['show', writer.flush().sessionId])
  child.stdout.once('data', () => child.stdout.destroy())

  expect(await finished).toMatchObject({ code: 0, stderr: '' })
})

test('--copy hands the prompt to the clipboard program, or says that there is none', async () => {
  needsPosix()
  const { home } = homeWith('Fix the parser')
  const without = await runBaton(home, ['resume', 'abc0', '--copy'])
  expect(without).toMatchObject({ code: 1, stdout: expect.stringContaining('Fix the parser') })

  const copied = path.join(home, 'copied')
  const program = path.join(
    programsFolder(home),
    process.platform === 'darwin' ? 'pbcopy' : 'xclip',
  )
  writeFileSync(program, `#!/bin/sh\n/bin/cat > '${copied}'\n`, { mode: 0o755 })
  const { prompt } = await batonJson(home, ['resume', 'abc0', '--copy'])
  expect(readFileSync(copied, 'utf8')).toBe(prompt)
})

test('any command keeps copies, from which a deleted session is exported and restored', async () => {
  const { home, writers } = homeWith('One')
  const bytes = readFileSync(writers[0].path)
  expect((await runBaton(home, ['sessions'])).stderr).toContain('keeps copies')
  rmSync(writers[0].path)

  expect(await batonJson(home, ['sessions'])).toMatchObject([{ resumable: false }])
  const { paths } = await batonJson(home, ['export', 'abc0', '--to', 'out'])
  expect(readFileSync(paths[0])).toEqual(bytes)
  await batonJson(home, ['restore', 'abc0'])
  expect(readFileSync(writers[0].path)).toEqual(bytes)

  expect(await batonJson(home, ['forget', 'abc0', '--yes'])).toMatchObject({
    sessions: 1,
    handoffs: 0,
  })
  expect(await batonJson(home, ['sessions'])).toEqual([])
})

test('add, pin, dismiss and settings last from one command to the next', async () => {
  const { home, session } = agentHome()
  const { sessionId } = session().prompt('Fix it').exit().flush()
  const notes = tempFolder()

  await batonJson(home, ['add', notes])
  await batonJson(home, ['pin'], { cwd: notes })
  expect(await batonJson(home, ['projects'])).toMatchObject([{ path: notes }, { name: 'app' }])
  await batonJson(home, ['dismiss', sessionId])
  expect(await batonJson(home, ['sessions', '--needs-recovery'])).toEqual([])
  await batonJson(home, ['settings', 'handoffPatterns', 'a.md', 'b/*.md'])
  expect(await batonJson(home, ['settings', 'handoffPatterns'])).toEqual(['a.md', 'b/*.md'])
})
