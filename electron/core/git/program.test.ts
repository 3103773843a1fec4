import { existsSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempRepo } from '../../../test/support/repo'
import { openGit } from './open'
import { chooseGit } from './program'
import { runGit } from './runner'

test("a repository's own git is never run", async () => {
  const repo = await tempRepo()
  for (const name of ['git', 'git.exe']) {
    writeFileSync(repo.path(name), '#!/bin/sh\necho > ran\n', { mode: 0o755 })
  }
  // With `.` in front, every system searches as Windows does.
  const PATH = ['.', repo.environment.PATH].join(path.delimiter)
  const git = openGit(repo.folder, { environment: { ...repo.environment, PATH } })

  expect(await runGit(git, ['version'])).toMatch(/^git version/)
  expect(existsSync(repo.path('ran'))).toBe(false)
})

test.each([
  ['darwin', true, ['/usr/bin/git', '/opt/homebrew/bin/git'], '/usr/bin/git'],
  ['darwin', false, ['/usr/bin/git', '/opt/homebrew/bin/git'], '/opt/homebrew/bin/git'],
  ['darwin', false, ['/usr/bin/git'], null],
  ['linux', false, ['/usr/bin/git'], '/usr/bin/git'],
])('on %s, with developer tools: %s, git among %j is %s', (platform, hasTools, installed, git) => {
  const find = (name: string, searchPath: string) =>
    searchPath
      .split(':')
      .map((folder) => `${folder}/${name}`)
      .find((file) => installed.includes(file)) ?? null
  expect(chooseGit(platform, '/usr/bin:/bin', find, () => hasTools)).toBe(git)
})
