/**
 * Asks `baton why` about real commits, in public repositories that keep their sessions on the branch
 * `entire/checkpoints/v1`. A commit's `Entire-Checkpoint` trailer names the right sessions. Only
 * this file reads it. BATON_WHY_CLONES is a folder of such clones.
 */
import { execFileSync } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { tryOrNull } from '../../shared/errors'
import { openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'
import { setCopies } from './support/corpus'

const CLONES = process.env.BATON_WHY_CLONES ?? ''
/** Spread evenly over each repository's history. */
const MOST_COMMITS = Number(process.env.BATON_WHY_COMMITS ?? 60)
const BRANCH = 'entire/checkpoints/v1'
const MISSES_FILE = path.join(tmpdir(), 'baton-why-misses.json')

const gitIn = (clone: string, ...args: string[]) =>
  execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 })
const linesIn = (clone: string, ...args: string[]) =>
  gitIn(clone, ...args)
    .split('\n')
    .filter(Boolean)

/** Each checkpoint holds a copy of its sessions so far. The largest is the whole session. */
function readCheckpoints(clone: string) {
  const ids = new Map<string, string>()
  for (const line of linesIn(clone, 'grep', '"session_id"', BRANCH, '--', '*/metadata.json')) {
    const [, folder, id] =
      /:(\S+)\/metadata\.json:\s*"session_id": "(?:\d{4}-\d\d-\d\d-)?([\w-]+)"/.exec(line) ?? []
    if (folder) ids.set(folder, id)
  }
  const sessionsAt = new Map<string, string[]>()
  const copies = new Map<string, { blob: string; size: number }>()
  for (const line of linesIn(clone, 'ls-tree', '-rl', BRANCH)) {
    const [, blob, size, folder] = /blob (\w+) +(\d+)\t(.+)\/full\.jsonl$/.exec(line) ?? []
    const id = ids.get(folder)
    if (!id) continue
    const checkpoint = folder.split('/').slice(0, 2).join('')
    sessionsAt.set(checkpoint, [...(sessionsAt.get(checkpoint) ?? []), id])
    if (Number(size) > (copies.get(id)?.size ?? 0)) copies.set(id, { blob, size: Number(size) })
  }
  return { sessionsAt, copies }
}

/** As its agent would have written it, had it run in `folder`. */
function placeTranscript(home: string, folder: string, id: string, text: string) {
  const [, cwd] = /"cwd": ?"([^"]+)"/.exec(text) ?? []
  if (!cwd) return
  const file = text.slice(0, 200).includes('"session_meta"')
    ? `.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`
    : `.claude/projects/-repo/${id}.jsonl`
  writeFiles(home, { [file]: text.replaceAll(cwd, folder) })
}

/** A line that the commit added, from the middle of its changes to one file. */
function pickLine(clone: string, sha: string, turn: number) {
  const files = linesIn(clone, 'show', '--format=', '--numstat', '--no-renames', sha)
    .map((line) => line.split('\t'))
    .filter(([added, , file]) => Number(added) > 0 && Number(added) < 2000 && !file.includes('"'))
  const file = files[turn % files.length]?.[2]
  if (!file) return null
  const patch = gitIn(clone, 'show', '--format=', '-U0', '-w', sha, '--', `:(literal)${file}`)
  const lines = [...patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].flatMap(
    ([, start, count = 1]) => Array.from({ length: Number(count) }, (_, at) => Number(start) + at),
  )
  return lines.length > 0 ? { file, line: lines[Math.floor(lines.length / 2)] } : null
}

type Verdict = 'right' | 'wrong' | 'none'
const results: { clone: string; ask: string; verdict: Verdict; detail: object }[] = []

function summarise(some: typeof results) {
  return ['commit', 'file', 'line']
    .map((ask) => {
      const all = some.filter((one) => one.ask === ask)
      const share = (verdict: Verdict) => {
        const count = all.filter((one) => one.verdict === verdict).length
        return `${count} ${verdict} (${((100 * count) / all.length).toFixed(1)}%)`
      }
      return `  by ${ask}: of ${all.length}, ${share('right')}, ${share('wrong')}`
    })
    .join('\n')
}

test.for(readdirSync(CLONES))('why, in %s', async (name) => {
  const clone = path.join(CLONES, name)
  const home = tempFolder()
  const repo = await tempRepo(path.join(home, 'repo'))
  const [objects] = linesIn(clone, 'rev-parse', '--path-format=absolute', '--git-path', 'objects')
  repo.write({ '.git/objects/info/alternates': `${objects}\n` })
  const { sessionsAt, copies } = readCheckpoints(clone)
  for (const [id, { blob }] of copies) {
    placeTranscript(home, repo.folder, id, gitIn(clone, 'cat-file', 'blob', blob))
  }
  setCopies(home, false)
  const { call, scan } = openCore(home)
  await scan()
  const listed = new Set<string>((await call('sessions.list', {})).map(({ id }) => id))

  const log = gitIn(
    clone,
    'log',
    '-z',
    '--all',
    '--no-merges',
    '--reverse',
    '--format=%H %B',
    '--grep=Entire-Checkpoint:',
  )
  const commits = log
    .split('\0')
    .map((entry) => ({
      sha: entry.split(' ', 1)[0],
      right: [...entry.matchAll(/Entire-Checkpoint: (\w+)/g)].flatMap(
        ([, id]) => sessionsAt.get(id) ?? [],
      ),
    }))
    // The others name a session that was never pushed, or one of an agent that Baton does not read.
    .filter(({ right }) => right.some((id) => listed.has(id)))
  expect(commits.length).toBeGreaterThan(0)
  const step = Math.max(1, commits.length / MOST_COMMITS)

  for (let turn = 0; turn * step < commits.length - 1e-6; turn++) {
    const { sha, right } = commits[Math.floor(turn * step)]
    // A partial clone lacks its largest files. Such a commit is asked about as a whole only.
    const place = tryOrNull(() => pickLine(clone, sha, turn))
    const file = place && repo.path(place.file)
    if (place) {
      repo.raw('update-ref', '--no-deref', 'HEAD', sha)
      repo.raw('read-tree', sha)
      repo.raw('checkout-index', '--force', '--', place.file)
    }
    const targets = {
      commit: { folder: repo.folder, sha },
      ...(file && { file: { file }, line: { file, line: place.line } }),
    }
    for (const [ask, target] of Object.entries(targets)) {
      const { origins, lineText, commit } = await call('history.why', { target })
      // Blame can align a line with an older commit than the diff did, and the trailer says nothing of that.
      if (commit?.sha !== sha && ask === 'line') {
        const blamed = repo.raw('blame', '-w', '-ls', `-L${place!.line},+1`, sha, '--', place!.file)
        if (!blamed.startsWith(sha)) continue
      }
      const verdict =
        origins.length === 0 ? 'none' : right.includes(origins[0].session.id) ? 'right' : 'wrong'
      const found = origins.map(
        ({ session, evidence, at }) => `${session.id} ${at} ${evidence.join(' ')}`,
      )
      results.push({
        clone: name,
        ask,
        verdict,
        detail: { sha, commit, place, lineText, right, found },
      })
    }
  }
  const own = results.filter((one) => one.clone === name)
  console.log(
    `${name}: ${listed.size} sessions, ${commits.length} commits name one\n${summarise(own)}`,
  )
})

afterAll(() => {
  if (results.length === 0) return
  writeFileSync(
    MISSES_FILE,
    JSON.stringify(
      results.filter(({ verdict }) => verdict !== 'right'),
      null,
      1,
    ),
  )
  console.log(
    `All (target 85% right, 3% wrong). The misses are in ${MISSES_FILE}\n${summarise(results)}`,
  )
})
