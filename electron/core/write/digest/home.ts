// The dialect's own folder, `~/.claude/handoffs`.
import path from 'node:path'
import { expandTilde } from '../../../../shared/format/path'
import type { Context } from '../../context'
import { type DigestIndexEntry, parseDigestIndex } from '../../dialects/digest/index-file'
import { type SeenFile, seeFile, textOf } from '../files'

export const REPOSITORY_FILE = 'HANDOFF.md'

export const seeInHome = ({ places }: Context, relativePath: string): SeenFile =>
  seeFile(places.handoffsDir, relativePath, 'anywhere')

export const sessionFileOf = (context: Context, slug: string): SeenFile =>
  seeInHome(context, `sessions/${slug}.md`)

/** Null for any file but that of a handoff made outside git. */
export function slugOfFile({ places }: Context, file: string): string | null {
  const { dir, name, ext } = path.parse(file)
  return dir === path.join(places.handoffsDir, 'sessions') && ext === '.md' ? name : null
}

/** In the file's order, each with the handoff that it stands for. */
export function indexEntries(context: Context): (DigestIndexEntry & { path: string })[] {
  const { home, handoffsDir } = context.places
  return parseDigestIndex(textOf(seeInHome(context, 'index.md'))).map((entry) => {
    const target = path.resolve(handoffsDir, expandTilde(entry.target, home))
    return { ...entry, path: target.endsWith('.md') ? target : path.join(target, REPOSITORY_FILE) }
  })
}
