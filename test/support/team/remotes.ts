/** A team's real git remotes, and people who clone them. Works under Vitest and Playwright alike. */
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { writeCommit } from '../../../electron/core/demo/git-objects'
import { environmentFor } from '../environment'
import { gitFolderFromTemplate, readTemplate } from '../template'

export const PEOPLE = { ana: 'Ana Ruiz', bo: 'Bo Lindqvist', cy: 'Cy Okafor' }

export type Folder = ReturnType<typeof folderAt>

/** A folder, with git run in it as the owner of `home`. */
export function folderAt(folder: string, home: string) {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'maintenance.auto=false', ...args], {
      cwd: folder,
      env: environmentFor(home),
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    }).trimEnd()
  function write(files: Record<string, string | Buffer>) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
      writeFileSync(path.join(folder, name), content)
    }
  }
  function commit(files: Record<string, string>, message = 'Change files') {
    write(files)
    git('add', '--all')
    git('commit', '--quiet', '--message', message)
  }
  return {
    folder,
    git,
    write,
    commit,
    read: (name: string) => readFileSync(path.join(folder, name), 'utf8'),
    branch: () => git('branch', '--show-current'),
    /** Commits, and pushes the branch. */
    push(files: Record<string, string>, message?: string) {
      commit(files, message)
      git('push', '--quiet', 'origin', 'HEAD')
    },
  }
}

/** Gives a home a git identity. */
export function nameUser(home: string, name: string, email = 'dev@example.com') {
  mkdirSync(home, { recursive: true })
  appendFileSync(path.join(home, '.gitconfig'), `[user]\nname = ${name}\nemail = ${email}\n`)
}

/** One time for all first commits, so that the same files give the same id. */
const FOUNDED_MS = Date.now()

/** A bare repository in `base`, with one commit on `branch` if there are files. */
export function bareRemote(
  base: string,
  name: string,
  branch = 'main',
  files: Record<string, string> = {},
) {
  const home = path.join(base, 'founder')
  nameUser(home, 'Founder')
  const remote = folderAt(path.join(base, 'remotes', `${name}.git`), home)
  gitFolderFromTemplate(`bare ${branch}`, remote.folder, () => {
    folderAt(base, home).git('init', '-q', '--bare', `--initial-branch=${branch}`, remote.folder)
    remote.git('config', 'receive.autogc', 'false')
  })
  const contents = new Map(Object.entries(files))
  if (contents.size > 0) {
    const first = { files: contents, parent: null, message: 'Start', atMs: FOUNDED_MS }
    remote.write({ [`refs/heads/${branch}`]: `${writeCommit(remote.folder, first)}\n` })
  }
  return remote
}

/** Git makes the first clone of remotes with the same refs, and the others are copies of that. */
export function cloneInto(home: string, remote: Folder, name: string) {
  const clone = folderAt(path.join(home, 'code', name), home)
  const refs = readTemplate(remote.folder).filter(([file]) => /^(?:HEAD|\S*refs)/.test(file))
  gitFolderFromTemplate(`clone ${refs.join()}`, clone.folder, () =>
    folderAt(home, home).git('clone', '--quiet', remote.folder, clone.folder),
  )
  pointAt(clone, remote)
  return clone
}

/** Makes `remote` the origin of a copied clone. */
export function pointAt(clone: Folder, remote: Folder) {
  const url = `url = ${JSON.stringify(remote.folder)}`
  clone.write({ '.git/config': clone.read('.git/config').replace(/url = .*/, () => url) })
}

/** An Egregore team: a core, its memory behind a link, and one managed repository. */
export function egregoreTeam(base: string, config: object = {}) {
  const people = Object.entries(PEOPLE).map(([handle, name]) => [
    `people/${handle}.md`,
    `# ${name}\n`,
  ])
  const settings = {
    mode: 'local',
    org_name: 'Harbour',
    slug: 'harbour',
    github_org: 'harbour',
    repos: [{ name: 'ferry', base_branch: 'main' }, 'not-cloned'],
    ...config,
  }
  const remotes = {
    memory: bareRemote(base, 'memory', 'main', {
      ...Object.fromEntries(people),
      'handoffs/index.md': '# Handoffs\n\n',
      'notes.md': 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n',
    }),
    core: bareRemote(base, 'egregore', 'develop', {
      'egregore.json': JSON.stringify(settings),
      '.gitignore': 'memory\n',
      'README.md': 'Harbour\n',
    }),
    ferry: bareRemote(base, 'ferry', 'main', {
      'src/tides.ts': 'export function readTides() {}\n',
    }),
  }

  function checkOut(name: string, home: string) {
    nameUser(home, name)
    const core = cloneInto(home, remotes.core, 'egregore')
    const memory = cloneInto(home, remotes.memory, 'harbour-memory')
    symlinkSync(memory.folder, path.join(core.folder, 'memory'), 'junction')
    return { home, core, memory, ferry: cloneInto(home, remotes.ferry, 'ferry') }
  }
  return { remotes, checkOut }
}

/** The files of handoffs as Egregore writes them, with their index. Give the newest first. */
export function handoffFiles(
  handoffs: { date: string; topic: string; from?: string; to?: string; body?: string }[],
) {
  const files: Record<string, string> = {}
  const lines = handoffs.map(({ date, topic, from = 'ana', to = 'bo', body = '' }) => {
    const slug = topic.toLowerCase().replace(/[^a-z0-9]+/g, '-')
    files[`handoffs/${date.slice(0, 7)}/${date.slice(8)}-${from}-${slug}.md`] =
      `# Handoff: ${topic}\n\n**Date**: ${date}\n**Author**: ${from}\n**To**: ${to}\n\n## Briefing\n\n${body || `About ${topic}.\n`}`
    return `- **${date}** — ${from}: ${topic} (handoff to ${to})\n`
  })
  return { ...files, 'handoffs/index.md': `# Handoffs\n\n${lines.join('')}` }
}
