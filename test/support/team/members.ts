import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { Input } from '../../../shared/contract'
import type { ConsentKind } from '../../../shared/models/team'
import { runBaton } from '../baton'
import { openCore } from '../core'
import { type Environment, environmentFor, programsFolder } from '../environment'
import { tempFolder } from '../folders'
import { egregoreTeam, PEOPLE } from './remotes'
import { needsPosix } from '../systems'

const TODAY = new Date(2026, 3, 24, 12)
export const BRIEFING = 'The winter timetable is half imported. Tides are missing.'

type Draft = Partial<Input<'team.save'>['draft']>

export type Member = ReturnType<ReturnType<typeof tempTeam>['member']>

/** An Egregore team in a temporary folder. Each member has a home, clones and a core of their own. */
export function tempTeam(config: object = {}) {
  const base = tempFolder()
  const { remotes, checkOut } = egregoreTeam(base, config)
  let homeCount = 0

  function member(who: string, extra: Environment = {}) {
    const name = PEOPLE[who as keyof typeof PEOPLE] ?? who
    const clones = checkOut(name, path.join(base, `home-${homeCount++}`))
    const { home } = clones
    const workspace = clones.core.folder
    const env = environmentFor(home, extra)
    const startedMs = Date.now()
    const clock = () => TODAY.getTime() + Date.now() - startedMs
    const restart = () => openCore(home, clock, { machine: { platform: process.platform, env } })
    const app = restart()
    const { call } = app

    const save = (topic: string, draft: Draft = {}, folder?: string) =>
      call('team.save', { workspace, folder, draft: { topic, briefing: BRIEFING, ...draft } })
    const deliver = (id: string, options: Partial<Input<'team.deliver'>> = {}) =>
      call('team.deliver', { workspace, id, mayPush: true, followsUp: true, ...options })
    const consents = async () => (await call('team.get', { workspace })).consents
    return {
      ...clones,
      app,
      call,
      env,
      workspace,
      restart,
      save,
      deliver,
      consents,
      /** Saves and delivers, with leave to push. */
      send: async (topic: string, draft: Draft = {}, folder?: string) =>
        deliver((await save(topic, draft, folder)).id),
      fetch: () => call('team.sync', { workspace, mayFetch: true }),
      inbox: async (withDone = false) =>
        (await call('team.inbox', { workspace, withDone })).entries,
      triage: (id: string, status: 'done' | 'read' | 'pending', note?: string) =>
        call('team.triage', { workspace, changes: [{ id, status, note }] }),
      async allow(...kinds: ConsentKind[]) {
        for (const { kind, destination, obstacle } of await consents()) {
          if (!kinds.includes(kind)) continue
          if (obstacle) throw new Error(obstacle)
          await call('team.consent', { workspace, kind, destination })
        }
      },
      /** The built command, in the workspace. */
      baton: (args: string[], cwd = workspace) =>
        runBaton(home, args, { cwd, env: { ...extra, BATON_NOW: '2026-04-24T12:00:00Z' } }),
    }
  }
  return { base, remotes, member }
}

/** Writes a program that runs `script` in Node. It can read `args`, and its calls are recorded. */
export function standIn(file: string, script: string) {
  needsPosix('scripts that name their interpreter')
  const calls = `${file}.calls`
  const record = `require('node:fs').appendFileSync(${JSON.stringify(calls)}, JSON.stringify(args) + '\\n')`
  writeFileSync(
    file,
    `#!${process.execPath}\nconst args = process.argv.slice(2)\n${record}\n${script}\n`,
  )
  chmodSync(file, 0o755)
  return (): string[][] =>
    existsSync(calls)
      ? readFileSync(calls, 'utf8')
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      : []
}

export interface PullRequest {
  number: number
  repo: string
  head: string
  baseRefName: string
}

/** A `gh` that knows these pull requests, and opens number 41. Returns its calls. */
export function standInGh(home: string, open: PullRequest[] = [], { isProtected = true } = {}) {
  return standIn(
    path.join(programsFolder(home), 'gh'),
    `const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined)
    const repo = flag('--repo') ?? 'harbour/' + require('node:path').basename(process.cwd())
    if (args[1] === 'list') {
      const found = ${JSON.stringify(open)}.filter((pr) => pr.repo === repo && pr.head === flag('--head'))
      console.log(JSON.stringify(found, flag('--json').split(',')))
    }
    if (args[1] === 'create') console.log('https://github.example/' + repo + '/pull/41')
    if (args.includes('--auto') && !${isProtected}) {
      console.error('GraphQL: Pull request Protected branch rules not configured for this branch')
      process.exit(1)
    }`,
  )
}
