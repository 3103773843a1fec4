import type { PathName, Reference } from '../references'
import { isAlwaysChanging } from '../source/kinds'
import { isSameCode, shareKept, type Source } from '../source/source'
import { code } from '../wording'
import { causeOf, explain, findShelved, traced } from './cause'
import { atNewLine, atOldLine, type Finding, holds, mayBeDone, unsure } from './finding'
import { checkFolder } from './folder'
import type { Inquiry } from './inquiry'
import { checkLines, citedLines, pastEndOfFile } from './lines'
import type { CitedPath, Statement } from './statement'
import { checkSubmodule } from './submodule'
import { checkUnknownFile } from './unknown-file'
import { checkWork } from './work'

/** What an item's symbols point at in a file. */
export interface Anchor {
  keys: string[]
  /** The item says that it added them, so that they exist is all that it claims. */
  isAdded: boolean
  /** Among the keys, those of definitions. The others only use a symbol, perhaps for another item's work. */
  defining: string[]
  /** A symbol was not in the file's earlier content, so the item's line numbers are not that content's. */
  isNew: boolean
}

interface Citation {
  inquiry: Inquiry
  statement: Statement
  reference: Reference<PathName>
  anchor: Anchor | undefined
}

const REWRITTEN_FILE_SHARE = 0.25

export async function checkPath(
  inquiry: Inquiry,
  statement: Statement,
  { reference, matches }: CitedPath,
  anchors: Map<string, Anchor>,
): Promise<Finding | null> {
  if (reference.intent === 'aside') return null
  // A name that several files share is judged only if they agree, or if a symbol picks one out.
  const picked = matches.filter((path) => anchors.has(path))
  const paths = picked.length === 1 ? picked : matches
  const [path] = paths
  if (path === undefined) return checkUnknownFile(inquiry, statement, reference)
  if (paths.length > 1 && paths.some((one) => one.endsWith('/') || inquiry.tree.paths.has(one))) {
    return unsure(`${code(reference.path)} could be any of ${paths.length} paths.`)
  }
  const submodule = inquiry.tree.submodules.get(path.replace(/\/$/, ''))
  if (submodule && reference.intent !== 'removes')
    return checkSubmodule(inquiry, statement, submodule)
  if (path.endsWith('/')) return checkFolder(inquiry, statement, reference, path)

  const citation = { inquiry, statement, reference, anchor: anchors.get(path) }
  if (reference.intent === 'removes') return checkRemoval(citation, path)
  const [then, now] = await Promise.all([inquiry.past.read(path), inquiry.successorOf(path)])
  if (!then) return checkArrival(citation, path)
  if (!now) {
    const fact = `${code(path)} is gone`
    const cause = await traced(inquiry, { fact, verb: 'Deleted', paths: [path], wasTrue: Boolean })
    return {
      verdict: 'broken',
      ...cause,
      ...atOldLine(then, null, (reference.lines?.first ?? 1) - 1),
    }
  }
  const content = await checkContent(citation, then, now)
  return now.path === path ? content : withRename(citation, content, path, now.path)
}

async function checkArrival(
  { inquiry, statement, reference }: Citation,
  path: string,
): Promise<Finding | null> {
  const now = inquiry.tree.read(path)
  if (!now) return checkUnknownFile(inquiry, statement, reference)
  if (!statement.isOpen || (statement.reportsWork && reference.intent !== 'adds'))
    return holds(`${code(path)} is there.`)
  const fact = `${code(path)} exists now`
  const cause = await traced(inquiry, {
    fact,
    verb: 'Added',
    paths: [path],
    wasTrue: (source) => !source,
  })
  return mayBeDone({ ...cause, ...atNewLine(null, now) })
}

async function checkRemoval(
  { inquiry, statement, reference }: Citation,
  path: string,
): Promise<Finding | null> {
  const { past, tree } = inquiry
  const [file, now, paths] = [code(path), tree.read(path), [path]]
  const isStillToDo = statement.isOpen && !(statement.reportsWork && !past.has(path))
  if (!now) {
    if (!isStillToDo) return holds(`${file} is still absent.`)
    return mayBeDone(
      await traced(inquiry, { fact: `${file} is gone`, verb: 'Deleted', paths, wasTrue: Boolean }),
    )
  }
  if (isStillToDo) return holds(`${file} is still there.`)
  const wasRemoved = !past.has(path) || past.workOn(path) === 'lost'
  // The removal may have been uncommitted, and a bare name may mean another file.
  const isPlainlySaid = statement.reportsWork && reference.isDirect && reference.path === path
  if (!wasRemoved && !isPlainlySaid)
    return unsure(`${file} was there when the handoff was written, and still is.`)
  const fact = `${file} is ${wasRemoved ? 'back' : 'in the working tree, though said to be removed'}`
  const cause = await traced(inquiry, {
    fact,
    verb: 'Restored',
    paths,
    wasTrue: (source) => !source,
  })
  return { verdict: 'broken', ...cause, ...atNewLine(null, now) }
}

async function checkContent(citation: Citation, then: Source, now: Source): Promise<Finding> {
  const { inquiry, statement, reference, anchor } = citation
  const { past } = inquiry
  const file = code(now.path)
  const work = past.workOn(then.path)
  if (statement.reportsWork && !anchor?.isAdded) {
    const lost = await checkLostWork(citation, then.path)
    if (lost) return lost
  }
  if (!past.isKnown || then.opaque || now.opaque) return holds(`${file} is there.`)
  // Line numbers mean nothing in a content that is only guessed.
  const range = work === 'guessed' || work === 'lost' || anchor?.isNew ? null : reference.lines
  const outOfRange = range && !anchor && pastEndOfFile(then, range)
  if (outOfRange) return outOfRange
  if (then.text === now.text && now.path === then.path) {
    if (work === 'guessed') return holds(`The changes to ${file} are still there.`)
    return holds(`${file} is ${work === 'lost' ? 'there' : 'unchanged since the handoff'}.`)
  }

  const lines = range && (await checkLines(inquiry, reference, range, { then, now }))
  const sound = holds(
    lines?.verdict === 'holds' ? lines.evidence : `${file} is still there, with later changes.`,
  )
  const kept = { ...sound, ...(lines?.move && { move: lines.move }) }
  if (isSameCode(then, now)) return kept
  // Line numbers are often a little off, so a symbol in the same file has the last word.
  const cited =
    range && !anchor ? citedLines(then, range).map((line) => then.keys[line] ?? '') : null
  const keys = anchor?.keys ?? cited
  const named = new Set(anchor?.defining ?? cited)
  const undone =
    statement.reportsWork &&
    !anchor?.isAdded &&
    (await checkWork(inquiry, statement, { then, now, anchors: keys && new Set(keys), named }))
  if (undone) return undone
  if (anchor) return kept
  return lines ?? (await checkWholeFile(citation, then, now)) ?? kept
}

const SAYS_UNCOMMITTED = /\b(?:uncommitted|unstaged|not (?:yet )?committed)\b/i

/** Uncommitted work of which no copy was kept, in a file that is back at its base. */
async function checkLostWork(
  { inquiry, statement }: Citation,
  path: string,
): Promise<Finding | null> {
  const { past, base, history } = inquiry
  const isUntouched =
    past.isKnown && !past.isComplete && !past.workOn(path) && !past.changed.has(path)
  const isSaidSo =
    isUntouched &&
    base.source === 'stated' &&
    statement.files.length === 1 &&
    SAYS_UNCOMMITTED.test(statement.text) &&
    (await history.stepsSince(path)).length === 0
  if (past.workOn(path) !== 'lost' && !isSaidSo) return null
  const cause = (await findShelved(inquiry, [path], Boolean)) ?? { kind: 'discarded' }
  const shelved = 'source' in cause && atOldLine(cause.source, inquiry.tree.read(path))
  return {
    verdict: 'broken',
    ...explain(inquiry, `The changes to ${code(path)} are gone`, 'Reverted', cause),
    ...shelved,
  }
}

/** For an item that cites a file and nothing in it. */
async function checkWholeFile(
  { inquiry, statement }: Citation,
  then: Source,
  now: Source,
): Promise<Finding | null> {
  const paths = [now.path, then.path]
  if (statement.section === 'partial') {
    const fact = `${code(now.path)} has been worked on since, so this may be finished or abandoned`
    const wasTrue = (source: Source | null): boolean => source !== null && !isSameCode(source, now)
    return {
      verdict: 'changed',
      ...(await traced(inquiry, { fact, verb: 'Last edited', paths, wasTrue })),
      ...atOldLine(then, now),
    }
  }
  const isIntact = (source: Source | null): boolean =>
    source !== null && shareKept(then, source) >= REWRITTEN_FILE_SHARE
  if (statement.section !== 'done' || isAlwaysChanging(then.path) || isIntact(now)) return null
  const fact = `Little of ${code(then.path)} is left`
  const cause = await traced(inquiry, { fact, verb: 'Rewritten', paths, wasTrue: isIntact })
  return { verdict: 'changed', ...cause, ...atOldLine(then, now) }
}

async function withRename(
  { inquiry, reference }: Citation,
  content: Finding,
  from: string,
  to: string,
): Promise<Finding> {
  // A bare name still finds the file after its folder has changed.
  if (`/${to}`.endsWith(`/${reference.path}`)) return content
  const move = content.move ?? { from: reference.written, to }
  const renamed = explain(
    inquiry,
    `${code(from)} is now ${code(to)}`,
    'Renamed',
    await causeOf(inquiry, [from], Boolean),
  )
  if (content.verdict === 'broken' || content.verdict === 'changed') {
    return { ...content, move, evidence: `${content.evidence} ${code(from)} is now ${code(to)}.` }
  }
  const line = content.move ? ` ${content.evidence}` : ''
  return { verdict: 'changed', move, ...renamed, evidence: renamed.evidence + line }
}
