import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { placesUnder } from '../../electron/core/system/places'
import { findOnPath } from '../../scripts/tools/programs'
import { batonJson } from './baton'
import { tempFolder } from './folders'
import { sessionAtWork } from './recovery'
import { needsPosix } from './systems'

/** A scanned project whose session left edits, and a `baton` that counts the starts of git. */
export async function projectCountingGit(gitScript = '') {
  needsPosix()
  const [home, programs] = [tempFolder(), tempFolder()]
  const log = path.join(programs, 'starts')
  const script = `#!/bin/sh\necho "$*" >> '${log}'\n${gitScript}\nexec '${findOnPath('git')}' "$@"\n`
  writeFileSync(path.join(programs, 'git'), script, { mode: 0o755 })
  const files = { 'src/cart.js': 'export function addUp() {}\n', 'src/tax.js': 'const rate = 1\n' }
  const work = await sessionAtWork(files, placesUnder(home).claudeDir)
  work.session.prompt('Round the total in `addUp`, and raise the rate')
  work.edit('src/cart.js', 'addUp() {}', 'addUp() { return roundTotal() }')
  work.edit('src/tax.js', 'rate = 1', 'rate = 2')
  work.session.reply('`addUp` in src/cart.js now calls `roundTotal`.').endTurn().flush()
  await batonJson(home, ['scan'])

  async function baton(...args: string[]) {
    writeFileSync(log, '')
    const answer = await batonJson(home, args, { cwd: work.repo.folder, env: { PATH: programs } })
    return { answer, starts: readFileSync(log, 'utf8').split('\n').slice(0, -1) }
  }
  return { ...work, home, baton }
}
