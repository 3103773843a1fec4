import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { tempRepo } from '../../../test/support/repo'
import { workspaceStamp } from './stamp'

test('the stamp changes with each edit, stash, commit and branch, and otherwise stays', async () => {
  const repo = await tempRepo()
  await repo.commit({ 'a.ts': 'one' })
  const steps = [
    () => repo.write({ 'a.ts': 'edited' }),
    () => repo.write({ 'a.ts': 'edited again' }),
    () => repo.raw('stash'),
    () => repo.commit({ 'b.ts': 'two' }),
    () => repo.raw('branch', 'side'),
    () => repo.raw('checkout', 'side'),
  ]
  const stamps = [await workspaceStamp(repo.folder, repo)]
  for (const step of steps) {
    await step()
    stamps.push(await workspaceStamp(repo.folder, repo))
  }

  expect(new Set(stamps).size).toBe(steps.length + 1)
  expect(await workspaceStamp(repo.folder, repo)).toBe(stamps.at(-1))
  expect(await workspaceStamp(tempFolder())).toBeNull()
})
