/** A desk for the notes dialect, and its files in the project. */
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { hookHandoff } from './notes'
import { needsPosix } from './systems'
import { type Desk, type Wish, writingDesk } from './writing'

export const ROOT = 'code/shop/.claude'
export const CURRENT = `${ROOT}/handoff_current.md`
export const HISTORY = `${ROOT}/handoff_history`

export async function open(handoff: Parameters<typeof hookHandoff>[0] | null = {}) {
  const desk = await writingDesk('notes')
  await desk.repo.commit({ '.gitignore': '.claude/\n' })
  if (handoff) desk.put({ [CURRENT]: hookHandoff(handoff) })
  return desk
}

export const recover = (desk: Desk, wish: Wish = {}, agreed?: Parameters<Desk['write']>[1]) =>
  desk.write({ purpose: 'recovery', draft: {}, ...wish }, agreed)
export const touch = (desk: Desk, file: string, time: string) =>
  utimesSync(desk.at(file), new Date(time), new Date(time))

/** Stands in for the dialect's script: notes who ran it where, and signs by appending a line. */
export function installScript(
  desk: Desk,
  folder: string,
  body = 'echo "<!-- HANDOFF_HMAC: new -->" >> .claude/handoff_current.md',
) {
  needsPosix()
  const file = desk.at(`${folder}/bin/write_handoff.sh`)
  mkdirSync(desk.at(`${folder}/bin`), { recursive: true })
  const isLocked = '$([ -e .claude/.handoff_write.lock ] && echo locked)'
  writeFileSync(file, `#!/bin/sh\necho "${folder} $* $PWD${isLocked}" >> "$HOME/ran"\n${body}\n`, {
    mode: 0o755,
  })
  return file
}
