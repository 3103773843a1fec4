import { expect, test } from 'vitest'
import { batonJson, runBaton } from '../support/baton'
import { hookHandoff } from '../support/notes'
import { tempRepo } from '../support/repo'
import { interruptedSession, writingDesk } from '../support/writing'

const FLAGS = ['--goal', 'Round taxes per line', '--next', 'Run `npm test`']
const NOTES = 'code/shop/.claude/handoff_current.md'

test('create writes from the latest session and the flags, and resume and the index find it', async () => {
  const desk = await writingDesk('digest')
  const cwd = desk.repo.path('src')
  interruptedSession(desk)
  expect((await runBaton(desk.home, ['create', '--preview'], { cwd })).stdout).toContain(
    'Update the invoices',
  )
  expect(desk.has('code/shop/HANDOFF.md')).toBe(false)

  const saved = await batonJson(desk.home, ['create', ...FLAGS], { cwd })
  expect(saved).toMatchObject({ written: true, path: desk.repo.path('HANDOFF.md'), warnings: [] })
  expect(await desk.contentOf(saved.path)).toMatchObject({
    goal: FLAGS[1],
    nextSteps: [{ text: FLAGS[3] }],
    notDone: [{ text: 'Write the changelog' }],
  })
  expect((await runBaton(desk.home, ['resume'], { cwd })).stderr).toContain('Retention: archive')
  expect((await runBaton(desk.home, ['handoffs', '--index'])).stdout).toMatch(
    /~\/code\/shop +Run npm test/,
  )
  expect(await batonJson(desk.home, ['bundle', saved.sessionId])).toMatchObject({
    session_id: saved.sessionId,
  })
})

test('a decline exits with 0, a missing agreement with 1 and one line, and wrong usage with 2', async () => {
  const desk = await writingDesk('digest')
  const create = (...args: string[]) =>
    runBaton(desk.home, ['create', desk.repo.folder, '--json', ...args])
  const declined = await create('--dialect', 'session-map')
  expect([declined.code, JSON.parse(declined.stdout)]).toMatchObject([
    0,
    { written: false, reason: expect.any(String) },
  ])

  desk.repo.write({ 'HANDOFF.md': '# Mine\n\nCall the auditor.\n' })
  expect(await create(...FLAGS)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^baton: .*freeform dialect.*--yes.*\n$/),
  })
  expect(desk.read('code/shop/HANDOFF.md')).toContain('auditor')
  expect((await create(...FLAGS, '--yes')).code).toBe(0)
  expect((await create('--dialect', 'team')).code).toBe(2)
})

test('writers in several processes at once lose no index line', async () => {
  const desk = await writingDesk('digest')
  const folders = await Promise.all(
    ['a', 'b', 'c', 'd'].map(async (name) => (await tempRepo(desk.at(name))).folder),
  )
  await batonJson(desk.home, ['scan'])
  await Promise.all(folders.map((folder) => batonJson(desk.home, ['create', folder, ...FLAGS])))
  const { entries } = await desk.call('digest.list', {})
  expect(entries.map(({ target }) => target).sort()).toEqual(folders)
})

test('recover --save fills the placeholder, shows the Notes and then the prompt', async () => {
  const desk = await writingDesk('notes')
  const { sessionId } = interruptedSession(desk)
  const placeholder = hookHandoff({ sessionId })
  desk.put({ [NOTES]: placeholder })
  await runBaton(desk.home, ['recover', sessionId])
  expect(desk.read(NOTES)).toBe(placeholder)

  const { code, stdout, stderr } = await runBaton(desk.home, [
    'recover',
    sessionId.slice(0, 8),
    '--save',
  ])
  expect(code).toBe(0)
  expect(stdout).toMatch(
    new RegExp(`^Notes for session ${sessionId}[^]*Update the invoices[^]*Resume prompt`),
  )
  expect(stderr).toContain('Confirm or correct these Notes')
  expect(desk.read(NOTES)).toContain('Update the invoices')
})

test('recover --save documents the gap where no transcript is left', async () => {
  const desk = await writingDesk('notes')
  desk.put({ [NOTES]: hookHandoff({ sessionId: 'lost' }) })
  expect(
    await batonJson(desk.home, ['recover', '--save'], { cwd: desk.repo.folder }),
  ).toMatchObject({ sessionId: 'lost', written: true })
  expect(desk.read(NOTES)).toContain('Neither a turn log nor a transcript')
})
