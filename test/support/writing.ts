import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { inOneLook } from '../../electron/core/system/one-look'
import type { Input } from '../../shared/contract'
import { openCore } from './core'
import { tempFolder, writeFiles } from './folders'
import { tempRepo } from './repo'

type Request = Input<'writing.preview'>
type Agreed = Input<'writing.save'>['agreed']

export interface Wish extends Partial<Request['target']> {
  /** Laid over the prefilled draft. */
  draft?: Request['draft']
  options?: Request['options']
}

export const SOME_WORK = { goal: 'Round taxes per line', nextSteps: ['Run `npm test`'] }

/** A home with a core, a repository at `code/shop` and a plain folder at `papers`. */
export async function writingDesk(dialect: Request['target']['dialect'], clock = Date.now) {
  const home = tempFolder()
  const core = openCore(home, clock)
  const repo = await tempRepo(path.join(home, 'code', 'shop'))
  await repo.commit({ 'src/tax.ts': 'export const rate = 0.19\n' }, 'Add taxes')
  const plain = path.join(home, 'papers')
  mkdirSync(plain)

  /** Drafts, and goes on within the same look, as `baton create` does. */
  async function withRequest<Result>(
    { draft = SOME_WORK, options, ...wish }: Wish = {},
    use: (request: Request) => Promise<Result>,
  ) {
    await core.call('mirror.refresh', {})
    const asked = { folder: repo.folder, dialect, ...wish, handoff: wish.handoff ?? undefined }
    return inOneLook(async () => {
      const prefill = await core.call('writing.draft', asked)
      return use({ target: prefill.target, draft: { ...prefill.draft, ...draft }, options })
    })
  }

  /** Without `agreed`, it says yes to whatever is asked. */
  async function save(asked: Request, agreed?: Agreed) {
    const { stamp, agreements } = await core.call('writing.preview', asked)
    const ids = agreed ?? agreements.map(({ id }) => id)
    const saved = await core.call('writing.save', { ...asked, stamp, agreed: ids })
    const text = existsSync(saved.path) ? readFileSync(saved.path, 'utf8') : ''
    return { ...saved, text, asked: agreements.map(({ id }) => id) }
  }

  const at = (file: string) => path.resolve(home, file)
  return {
    ...core,
    repo,
    plain,
    request: (wish?: Wish) => withRequest(wish, async (request) => request),
    write: (wish?: Wish, agreed?: Agreed) => withRequest(wish, (request) => save(request, agreed)),
    preview: (wish?: Wish) => withRequest(wish, (request) => core.call('writing.preview', request)),
    /** These take paths from the home folder. */
    at,
    put: (files: Parameters<typeof writeFiles>[1]) => writeFiles(home, files),
    read: (file: string) => readFileSync(at(file), 'utf8'),
    has: (file: string) => existsSync(at(file)),
    list: (folder: string) => readdirSync(at(folder)).sort(),
    contentOf: (file: string) => core.call('handoffs.readFile', { path: at(file) }),
  }
}

export type Desk = Awaited<ReturnType<typeof writingDesk>>

/** A session that edited a file for real and was cut off with tasks open. */
export function interruptedSession(
  { session, repo }: Desk,
  options: Parameters<Desk['session']>[0] = {},
) {
  const originalFile = 'export const rate = 0.19\n'
  repo.write({ 'src/tax.ts': 'export const rate = 0.2\n' })
  return session(options)
    .prompt('Raise the tax rate to twenty percent. Never touch the vendor folder.')
    .todos([
      { content: 'Change the rate', status: 'completed' },
      { content: 'Update the invoices', status: 'in_progress' },
      { content: 'Write the changelog', status: 'pending' },
    ])
    .thinking('Perhaps a lookup table would be neater.')
    .edit('src/tax.ts', '0.19', '0.2', { originalFile })
    .bash('npm test', 'FAIL invoices: expected 119', { exitCode: 1 })
    .bash('npm run migrate')
    .flush()
}

export const textsOf = (items: { text: string }[]) => items.map(({ text }) => text)
