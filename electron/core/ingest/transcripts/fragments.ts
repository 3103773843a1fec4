import { statSync } from 'node:fs'
import path from 'node:path'
import type { Warning } from '../../../../shared/models/basics'
import {
  CLOCK_SLACK_MS,
  hasNoSession,
  keepPrompt,
  type KeptPrompt,
  promptCounts,
  promptsOf,
  ranAt,
  sessionIdOf,
} from '../../archive/prompts'
import { forgetMarks, historyOffsets } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { type KnownFile, retireFiles } from '../../db/files'
import { hasSessionAt, sessionById, wholeSessionIds } from '../../db/sessions'
import { isExcludedFolder } from '../../projects/exclusions'
import { type Root, transcriptRoots } from '../../sources/roots'
import { openFile } from '../../system/byte-source'
import { tailCrcOf } from '../../system/checksum'
import { isGone, readSmallFile, stampOf } from '../../system/files'
import { formatOf } from '../../transcripts'
import type { PastPrompt } from '../../transcripts/format'
import { type LineVisitor, readSlice } from '../../transcripts/lines'
import { indexFiles } from './index-files'
import { cannotRead, type Transcript } from './listing'

/** Makes searchable the prompts of sessions that left nothing but lines in the prompt history. */
export async function refreshFragments(
  context: Context,
  known: ReadonlyMap<string, KnownFile>,
  problems: Warning[],
): Promise<boolean> {
  const { mirror, archive, settings } = context
  for (const root of settings.keepCopies ? transcriptRoots(context) : []) {
    if (!root.format.history) continue
    const file = path.join(root.root, root.format.history.relativePath)
    await copyHistory(context, root, file).catch((error: unknown) => {
      if (!isGone(error)) problems.push(cannotRead(file, error))
    })
  }

  const whole = new Set(wholeSessionIds(mirror))
  const indexed = new Map(
    [...known.values()].flatMap((file) =>
      file.source === 'fragments' ? [[file.sessionId, file]] : [],
    ),
  )
  const changed: Transcript[] = []
  for (const { sessionId, count } of settings.keepCopies ? promptCounts(archive) : []) {
    if (whole.has(sessionId)) continue
    const prompts = hasNoSession(sessionId) ? promptsOutsideSessions(context, sessionId) : null
    if (prompts?.length === 0) continue
    const isCurrent = indexed.get(sessionId)?.stamp === String(prompts?.length ?? count)
    indexed.delete(sessionId)
    if (!isCurrent) changed.push(...asTranscript(context, prompts ?? promptsOf(archive, sessionId)))
  }

  const outdated = [...indexed.values()]
  if (outdated.length > 0) await mirror.write(() => retireFiles(mirror, outdated))
  problems.push(...(await indexFiles(context, changed)))
  return changed.length + outdated.length > 0
}

function promptsOutsideSessions({ archive, mirror }: Context, sessionId: string): KeptPrompt[] {
  return promptsOf(archive, sessionId).filter(
    ({ cwd, atMs }) => !hasSessionAt(mirror, cwd, atMs - CLOCK_SLACK_MS, atMs + CLOCK_SLACK_MS),
  )
}

function asTranscript({ places }: Context, prompts: KeptPrompt[]): Transcript[] {
  const last = prompts.at(-1)
  if (!last) return []
  const { agent, sessionId, atMs } = last
  const { history } = formatOf(agent)
  if (!history) return []
  const root = places.agentDirs[agent]
  const lines = prompts.map((prompt) => `${JSON.stringify(history.toRecord(prompt))}\n`).join('')
  return [
    {
      agent,
      root,
      relativePath: history.relativePath,
      lines,
      path: `${path.join(root, history.relativePath)}#${sessionId}`,
      identity: { role: 'session', sessionId, subagentId: null },
      source: 'fragments',
      stamp: String(prompts.length),
      size: lines.length,
      modifiedMs: atMs,
    },
  ]
}

async function copyHistory(context: Context, { format, root }: Root, file: string): Promise<void> {
  const { archive } = context
  const stamp = stampOf(statSync(file))
  const last = historyOffsets.get(archive, file)
  if (last?.stamp === stamp) return

  const source = openFile(file)
  try {
    const prompts: PastPrompt[] = []
    const visitor: LineVisitor = {
      isRecord: () => true,
      record(record) {
        const prompt = format.history?.read(record, (name) => readSmallFile(path.join(root, name)))
        if (prompt) prompts.push(withFolder(context, prompt))
      },
    }
    // Reading a rewritten history from its start is safe: a prompt is kept once.
    let size = last && tailCrcOf(source, last.size) === last.tailCrc ? last.size : 0
    for (let isAtEnd = false; !isAtEnd;) {
      const next = readSlice(source, { byteOffset: size, lineCount: 0 }, visitor)
      size = next?.byteOffset ?? size
      isAtEnd = next === null || size === source.size
      const offset = { stamp: isAtEnd ? stamp : '', size, tailCrc: tailCrcOf(source, size) }
      await archive.write(() => {
        for (const prompt of unforgotten(context, prompts.splice(0))) {
          keepPrompt(archive, format.agent, prompt)
        }
        historyOffsets.put(archive, file, offset)
      })
    }
  } finally {
    source.close()
  }
}

function withFolder({ mirror }: Context, prompt: PastPrompt): PastPrompt {
  if (prompt.cwd !== '' || prompt.sessionId === null) return prompt
  return { ...prompt, cwd: sessionById(mirror, prompt.sessionId)?.cwd ?? '' }
}

function unforgotten(context: Context, prompts: PastPrompt[]): PastPrompt[] {
  const marks = forgetMarks.all(context.archive)
  const folders = [...new Set(prompts.map(({ cwd }) => cwd))]
  // A prompt of no known folder could be from any excluded project.
  const hasExclusions = context.settings.excludedProjects.length > 0
  const excluded = new Set(
    folders.filter((cwd) => (cwd === '' ? hasExclusions : isExcludedFolder(context, cwd))),
  )
  return prompts.filter(
    (prompt) =>
      !excluded.has(prompt.cwd) &&
      !marks.has(sessionIdOf(prompt)) &&
      (prompt.sessionId !== null || ![...marks.values()].some((span) => ranAt(span, prompt))),
  )
}
