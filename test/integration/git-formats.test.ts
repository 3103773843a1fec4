import { chownSync } from 'node:fs'
import path from 'node:path'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { validateHandoff } from '../../electron/core/validate/validate'
import { newerGit, requireNewerGit } from '../../scripts/tools/newer-git'
import { openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'
import { handedOff, subjectAt } from '../support/validation'

beforeAll(requireNewerGit, 600_000)

/** A repository with a handoff whose work a later commit takes back. */
async function driftedWith(initFlag: string) {
  vi.stubEnv('PATH', `${path.dirname(newerGit())}${path.delimiter}${process.env.PATH}`)
  onTestFinished(() => void vi.unstubAllEnvs())
  const repo = await tempRepo()
  repo.write({ '.git': null })
  repo.raw('init', '--quiet', '--initial-branch=feat/tax', initFlag)
  await repo.commit({ 'tax.py': 'rate = 19\n', '.gitignore': 'HANDOFF.md\n' })
  const sha = await repo.commit({ 'tax.py': 'rate = 19\nreduced = 7\n' })
  repo.write({
    'HANDOFF.md': `# Handoff\n\nHEAD: ${sha}\n\n## Done\n- Lower rate, commit ${sha}\n`,
  })
  repo.raw('revert', '--no-edit', 'HEAD')
  const core = openCore()
  await core.call('projects.add', { path: repo.folder })
  await core.scan()
  return { repo, sha, core }
}

test.each(['--object-format=sha256', '--ref-format=reftable'])(
  'a repository with %s',
  async (flag) => {
    const { repo, sha, core } = await driftedWith(flag)

    expect(await core.call('validation.get', { target: { folder: repo.folder } })).toMatchObject({
      base: { source: 'stated', commit: sha, commitsSince: 1, branchNow: 'feat/tax' },
      claims: [{ verdict: 'broken' }],
    })
    expect(JSON.stringify(await core.call('projects.list', {}))).toContain('"branch":"feat/tax"')
  },
)

// Only root can give a folder away.
test.runIf(process.getuid?.() === 0)('safe.directory counts in GIT_CONFIG_GLOBAL', async () => {
  const repo = await handedOff({ 'a.ts': 'one()\n' }, { done: ['Wrote `a.ts`'] })
  chownSync(repo.folder, 12345, 12345)
  const settings = tempFolder()
  writeFiles(settings, { config: `[safe]\n\tdirectory = ${repo.folder}\n` })
  const statusWith = async (more: object) => {
    const subject = subjectAt(repo.path('HANDOFF.md'), repo.folder)
    return (await validateHandoff(subject, { environment: { ...repo.environment, ...more } }))
      .status
  }

  expect(await statusWith({})).toBe('unknown')
  expect(await statusWith({ GIT_CONFIG_GLOBAL: path.join(settings, 'config') })).toBe('current')
})
