import { appendFileSync } from 'node:fs'
import path from 'node:path'
import type { Input } from '../../../shared/contract'
import { runBaton } from '../baton'
import { openCore } from '../core'
import { environmentFor } from '../environment'
import { tempFolder } from '../folders'
import { bareRemote, cloneInto, folderAt, nameUser } from './remotes'

const TODAY = new Date(2026, 3, 24, 12)

/** A team that is nothing but a bare remote. Each person has a home, and a clone of `ferry`. */
export function remoteTeam(makeRemote = (base: string) => bareRemote(base, 'handoffs')) {
  const base = tempFolder()
  const remote = makeRemote(base)
  const code = bareRemote(base, 'ferry', 'main', { 'README.md': 'Ferry\n' })
  const startedMs = Date.now()
  const clock = () => TODAY.getTime() + Date.now() - startedMs

  /** Joins, and unless `pushes` is false pushes the person's file. */
  async function join(name: string, email: string, { pushes = true } = {}) {
    const home = tempFolder()
    nameUser(home, name, email)
    const machine = { platform: process.platform, env: environmentFor(home) }
    const app = openCore(home, clock, { machine })
    const { call } = app
    const { workspace } = await call('team.join', { source: remote.folder })
    const push = () => call('team.sync', { workspace, mayPush: true })
    const fetch = () => call('team.sync', { workspace, mayFetch: true })
    const team = () => call('team.get', { workspace })
    if (pushes) await push()
    return {
      app,
      call,
      home,
      workspace,
      push,
      fetch,
      team,
      memory: folderAt(path.join(workspace, 'memory'), home),
      cloneFerry: () => cloneInto(home, code, 'ferry'),
      changeEmail: (other: string) =>
        appendFileSync(path.join(home, '.gitconfig'), `[user]\nemail = ${other}\n`),
      async send(topic: string, { folder, mayPush = true, ...draft }: Sending = {}) {
        const whole = { topic, briefing: 'Half done.', ...draft }
        const { id } = await call('team.save', { workspace, folder, draft: whole })
        return call('team.deliver', { workspace, id, mayPush })
      },
      /** After a fetch. */
      async inbox(withDone = false) {
        await fetch()
        return (await call('team.inbox', { workspace, withDone })).entries
      },
      async allowPush() {
        const { destination } = (await team()).consents.find(({ kind }) => kind === 'push')!
        await call('team.consent', { workspace, kind: 'push', destination })
      },
      baton: (...args: string[]) =>
        runBaton(home, ['team', ...args], { env: { BATON_NOW: new Date(clock()).toISOString() } }),
    }
  }

  async function anaAndBo() {
    const bo = await join('Bo Lindqvist', 'bo@example.com')
    return { bo, ana: await join('Ana Ruiz', 'ana@example.com') }
  }
  return { base, remote, code, join, anaAndBo }
}

type Sending = Partial<Input<'team.save'>['draft']> & { folder?: string; mayPush?: boolean }
