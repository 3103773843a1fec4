import { appendFileSync } from 'node:fs'
import path from 'node:path'
import type { Input } from '../../../shared/contract'
import { runBaton } from '../baton'
import { openCore } from '../core'
import { environmentFor } from '../environment'
import { tempFolder } from '../folders'
import { readTemplate, type Template, writeTemplate } from '../template'
import { bareRemote, cloneInto, folderAt, nameUser, pointAt } from './remotes'

const TODAY = new Date(2026, 3, 24, 12)

/** What the first `anaAndBo` of this process left in the usual remote and in both workspaces. */
let joined: Record<'remote' | 'ana' | 'bo', Template> | undefined

const usualRemote = (base: string) => bareRemote(base, 'handoffs')

/** A team that is nothing but a bare remote. Each person has a home, and a clone of `ferry`. */
export function remoteTeam(makeRemote = usualRemote) {
  const base = tempFolder()
  const remote = makeRemote(base)
  const code = bareRemote(base, 'ferry', 'main', { 'README.md': 'Ferry\n' })
  const startedMs = Date.now()
  const clock = () => TODAY.getTime() + Date.now() - startedMs

  /** Joins, and unless `pushes` is false pushes the person's file. Joining again takes up an `earlier` clone. */
  async function join(name: string, email: string, { pushes = true, earlier }: Joining = {}) {
    const home = tempFolder()
    nameUser(home, name, email)
    const machine = { platform: process.platform, env: environmentFor(home) }
    const app = openCore(home, clock, { machine })
    const { call } = app
    if (earlier) {
      const copy = path.join(app.places.dataDir, 'teams', 'handoffs')
      writeTemplate(earlier, copy)
      pointAt(folderAt(path.join(copy, 'memory'), home), remote)
    }
    const { workspace } = await call('team.join', { source: remote.folder })
    const push = () => call('team.sync', { workspace, mayPush: true })
    const fetch = () => call('team.sync', { workspace, mayFetch: true })
    const team = () => call('team.get', { workspace })
    if (pushes && !earlier) await push()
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
    const copy = makeRemote === usualRemote ? joined : undefined
    if (copy) writeTemplate(copy.remote, remote.folder)
    const bo = await join('Bo Lindqvist', 'bo@example.com', { earlier: copy?.bo })
    const ana = await join('Ana Ruiz', 'ana@example.com', { earlier: copy?.ana })
    if (makeRemote === usualRemote) {
      joined ??= {
        remote: readTemplate(remote.folder),
        ana: readTemplate(ana.workspace),
        bo: readTemplate(bo.workspace),
      }
    }
    return { ana, bo }
  }
  return { base, remote, code, join, anaAndBo }
}

type Joining = { pushes?: boolean; earlier?: Template | undefined }
type Sending = Partial<Input<'team.save'>['draft']> & { folder?: string; mayPush?: boolean }
