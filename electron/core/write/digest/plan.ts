import { asInline } from '../../dialects/document/compose'
import { fold } from '../../dialects/document/inline'
import { indexLine, upsertIndex, writeDigest } from '../../dialects/digest/write'
import { namesFileOrCommand } from '../citations'
import { isEmptyDraft } from '../draft'
import { type Change, rewriting, type SeenFile, seeFile, textOf } from '../files'
import { ignoring } from '../git-snapshot'
import { type Job, shown } from '../job'
import { declining, NOTHING_TO_SAY, type Plan, writingHandoff } from '../plan'
import { askIfOtherDialect, askToReplace, type OldHandoff, oldHandoffIn } from '../replacing'
import { type Config, DEFAULT_CONFIG, readConfig } from './config'
import { REPOSITORY_FILE, seeInHome, sessionFileOf } from './home'
import { pinning, type Pins, readPins } from './pins'
import { displacing, keepingVersion, REPOSITORY_HISTORY } from './retention'
import { chooseSlug, rememberActive, type SlugChoice } from './slug'

/** A shorter session has used too little context for a fresh start to help. */
const TOOL_CALLS_WORTH_CLEARING = 5

export async function planDigest(job: Job): Promise<Plan> {
  const { context, atMs } = job
  const config = readConfig(context)
  const pins = readPins(context)
  const choice = job.git ? null : chooseSlug(job, pins)
  const file = choice
    ? sessionFileOf(context, choice.slug)
    : seeFile(job.worktree, REPOSITORY_FILE, 'inside')
  const old = oldHandoffIn(context, file)
  if (isEmptyDraft(job.draft) && (old || !job.snapshot?.status.length))
    return declining(file, NOTHING_TO_SAY)

  const displaced = displacedBy(job, pins, choice)
  const predecessors = [old, !choice && displaced && oldHandoffIn(context, displaced.file)]
  const carried = await carriedOver(job, predecessors)
  const draft = { ...job.draft, failedApproaches: [...carried, ...job.draft.failedApproaches] }
  const kept = keepingVersion(context, config, file)
  const ignored = await ignoring(job, kept.length > 0 ? [REPOSITORY_HISTORY] : [])
  const facts = { project: job.worktree, git: ignored.snapshot, atMs }
  const text = writeDigest(draft, facts)
  const key = choice ? file.path : job.worktree
  return {
    file,
    text,
    carried,
    slugs: choice && { chosen: choice.slug, others: choice.others },
    changes: [
      ...firstConfig(config),
      ...(displaced ? displacing(context, config, displaced.file, displaced, atMs) : []),
      ...kept,
      ...ignored.changes,
      writingHandoff(file, text),
      indexing(job, indexLine(key, draft, facts), [
        key,
        ...(displaced ? [displaced.file.path] : []),
      ]),
      ...(choice ? [pinning(pins, job.folder, choice.slug, atMs)] : []),
    ],
    agreements: [
      ...(choice?.agreements ?? []),
      ...(old && choice?.isOwn === false
        ? [askToReplace(context, old, 'exists already')]
        : askIfOtherDialect(context, old, 'digest')),
    ],
    warnings: [
      ...config.warnings,
      ...ignored.warnings,
      ...slugWarnings(job, choice),
      ...nextStepWarnings(job),
    ],
    report: reportOf(job, file),
    finish: () => rememberActive(context, job.target.session, file.path, job).then(() => []),
  }
}

function firstConfig({ file }: Config): Change[] {
  const text = `${JSON.stringify(DEFAULT_CONFIG, null, 2)}\n`
  return file.bytes ? [] : [rewriting(file, text, "The dialect's default settings")]
}

/** The folder's pinned handoff, if the new one goes elsewhere and no other folder uses it. */
function displacedBy(
  { context, folder, worktree }: Job,
  { byFolder }: Pins,
  choice: SlugChoice | null,
): { file: SeenFile; slug: string; reason: string } | null {
  const slug = (byFolder.get(folder) ?? byFolder.get(worktree))?.slug
  if (slug === undefined || slug === choice?.slug) return null
  const isShared = [...byFolder].some(
    ([other, pin]) => pin.slug === slug && other !== folder && other !== worktree,
  )
  const file = sessionFileOf(context, slug)
  const reason = choice
    ? `superseded by ${choice.slug}`
    : `project moved into git repo at ${worktree}`
  return file.bytes && !isShared ? { file, slug, reason } : null
}

async function carriedOver(
  { draft, options, hide }: Job,
  predecessors: (OldHandoff | false | null)[],
): Promise<string[]> {
  const before = predecessors.flatMap((old) => (old ? old.content.failedApproaches : []))
  const keyOf = (text: string): string => fold(asInline(text))
  const known = new Set([...draft.failedApproaches, ...options.dropped].map(keyOf))
  const texts = before.length > 0 ? await hide(before.map(({ text }) => text)) : []
  return [...new Set(texts)].filter((text) => !known.has(keyOf(text)))
}

function indexing({ context }: Job, line: string, keys: string[]): Change {
  const index = seeInHome(context, 'index.md')
  const spellings = keys.flatMap((key) => [key, shown(context, key)])
  return rewriting(index, upsertIndex(textOf(index), line, spellings), 'Lists the handoff')
}

function slugWarnings({ options }: Job, choice: SlugChoice | null): string[] {
  const unused = `The slug is not used: in git the handoff is ${REPOSITORY_FILE}.`
  return choice?.warnings ?? (options.slug === null ? [] : [unused])
}

function nextStepWarnings({
  draft: {
    nextSteps: [step],
  },
}: Job): string[] {
  if (step === undefined) return ['There is no next step. Give one that names a file or command.']
  return namesFileOrCommand(step) ? [] : ['The next step names no file or command.']
}

function reportOf({ context, examination }: Job, file: SeenFile): string[] {
  const isLong = (examination?.session.toolCallCount ?? 0) >= TOOL_CALLS_WORTH_CLEARING
  return [
    `Handoff saved to ${shown(context, file.path)} and indexed.`,
    'Pick it up with /handoff resume, or baton resume.',
    ...(isLong ? ['To go on with a fresh context, run /clear or open a new window.'] : []),
  ]
}
