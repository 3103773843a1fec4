// Lasting lessons go to memory before the map is written, and the map only cites them.
import { createHash } from 'node:crypto'
import type { Memory } from '../../../../shared/models/writing'
import { asInline } from '../../dialects/document/compose'
import { isTracked } from '../../git/files'
import { appending, type Change, seeFile, textOf } from '../files'
import { type Job, shown } from '../job'
import { slugFrom } from '../slug-words'

const MEMORY_FILE =
  /(?:^|[\\/])\.(?:canon|claude)[\\/](?:projects[\\/][^\\/]+[\\/])?memory[\\/](?!MEMORY\.md$|index\.md$).+\.md$/
const CONTEXT_ENTRY = /^\.(?:canon|claude)\/context\/(?:[\w-][\w.-]*\/)*[\w-][\w.-]*\.md$/

export interface Capture {
  changes: Change[]
  /** Memory files: those of this capture, and those that the session wrote. */
  cited: string[]
  /** Only what went to a context entry, since that still has to be committed. */
  report: string[]
  warnings: string[]
}

export async function capture(job: Job): Promise<Capture> {
  const { context, draft, project, worktree, examination } = job
  const result: Capture = { changes: [], cited: [], report: [], warnings: [] }
  const facts = new Map<string, string[]>()
  for (const memory of draft.memories.filter(({ isKept }) => isKept)) {
    const entry = await entryFor(job, memory, result.warnings)
    if (entry !== null) {
      facts.set(entry, [...(facts.get(entry) ?? []), asInline(memory.text)])
      continue
    }
    const name = memoryFileOf(memory)
    const file = seeFile(project, name, 'inside')
    const isNew = file.bytes === null && !result.cited.includes(name)
    if (isNew)
      result.changes.push({
        file,
        bytes: Buffer.from(`${memory.text}\n`),
        reason: 'Keeps a lesson',
      })
    result.cited.push(name)
  }
  for (const [entry, texts] of facts) {
    const file = seeFile(worktree, entry, 'inside')
    const known = textOf(file)
    const lines = texts.filter((text) => !known.includes(text)).map((text) => `- ${text}`)
    if (lines.length === 0) continue
    result.changes.push(appending(file, lines.join('\n'), 'Adds a fact'))
    result.report.push(`Added to ${entry}, which has to be committed.`)
  }
  const written = (examination?.edits ?? []).filter(
    ({ path, isOnDisk }) => isOnDisk && MEMORY_FILE.test(path),
  )
  return {
    ...result,
    cited: [...new Set([...result.cited, ...written.map(({ path }) => shown(context, path))])],
  }
}

/** Named after its text, so that saving twice makes one file and no other is replaced. */
function memoryFileOf({ text }: Memory): string {
  const mark = createHash('sha256').update(text).digest('hex').slice(0, 4)
  return `.canon/memory/${slugFrom([text, 'lesson'], 1, 6)}-${mark}.md`
}

async function entryFor(
  { git, options }: Job,
  { contextEntry }: Memory,
  warnings: string[],
): Promise<string | null> {
  if (contextEntry === null || !options.commits) return null
  const isEntry = git && CONTEXT_ENTRY.test(contextEntry) && (await isTracked(git, contextEntry))
  if (isEntry) return contextEntry
  warnings.push(`${contextEntry} is no tracked context entry, so the fact went to a memory file.`)
  return null
}
