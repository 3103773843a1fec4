import { describe, expect, test } from 'vitest'
import { projectCountingGit } from '../support/git-starts'

const CREATE = ['create', '--yes', '--next', 'Run `npm test`']

describe('starts of git', () => {
  test('`create` takes at most 12 and `resume` at most 8, also once work has moved on', async () => {
    const { baton, repo } = await projectCountingGit()
    const fromSession = await baton('resume')
    const first = await baton(...CREATE)
    const fromHandoff = await baton('resume')
    await repo.commit({}, { at: Date.now() })
    await repo.commit({ 'src/new.js': 'one' }, { at: Date.now() + 5000 })
    await baton('scan')
    const movedOn = await baton('resume')
    const second = await baton(...CREATE, '--caution', 'Keep `roundTotal` pure')

    expect([first, second].map(({ answer }) => answer.written)).toEqual([true, true])
    expect(fromSession.answer.prompt).toContain('src/cart.js')
    expect(fromHandoff.answer.prompt).toContain('npm test')
    expect(movedOn.answer.prompt).toContain('1 commit')
    for (const { starts } of [first, second])
      expect(starts.length, starts.join('\n')).toBeLessThanOrEqual(12)
    for (const { starts } of [fromSession, fromHandoff, movedOn]) {
      expect(starts.length, starts.join('\n')).toBeGreaterThan(0)
      expect(starts.length, starts.join('\n')).toBeLessThanOrEqual(8)
    }
  })

  test('a git too old to stay open for objects gives the same verdicts', async () => {
    const refusal = 'case "$*" in *--batch-command*) exit 129;; esac'
    const { baton, commit } = await projectCountingGit(refusal)
    await commit()

    const { edits } = (await baton('recover')).answer

    expect(edits.map(({ verdict }) => verdict)).toEqual(['committed', 'committed'])
  })
})
