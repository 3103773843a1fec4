// "Fixed the rounding in `tax.ts`" names no line. Its work is found among the file's last changes.
import { isRevert } from '../../git/commits'
import { type Edit, editBetween, fateOf, hasEdit, sizeOf, undoingOf } from '../source/edit'
import { isAlwaysChanging } from '../source/kinds'
import { isSameCode, shareOf, type Source } from '../source/source'
import { code } from '../wording'
import { causeOf, explain } from './cause'
import { atOldLine, type Finding, guessed } from './finding'
import type { Inquiry } from './inquiry'
import type { Statement } from './statement'

interface Work {
  edit: Edit
  /** Of the words in the commit's subject and the changed lines. */
  stems: Set<string>
  /** Null for work that was not committed. */
  subject: string | null
  createdFile: boolean
  before: Source | null
}

interface Place {
  then: Source
  now: Source
  anchors: Set<string> | null
  named: Set<string>
}

const MAX_WORKS = 6
const MOVED_SHARE = 0.8
const STEM_CHARS = 5
const REPORTS_EDIT = /\b(?:fix(?:ed)?|changed|updated|corrected|patched|edited)\b/i
const FILLER =
  /^(?:the|and|for|with|from|that|this|now|not|was|are|has|add|added|fix|fixed|updat|new|use|uses|test|tests|file|src|retur|const|expor|funct|impor)$/

/**
 * Whether the work that an item reports in a file has been undone or rewritten.
 * `anchors` are the lines that the item points at, as keys, if it points at any. `named` are those
 * of them that are the very thing that it names, and not merely a use of it.
 */
export async function checkWork(
  inquiry: Inquiry,
  statement: Statement,
  { then, now, anchors, named }: Place,
): Promise<Finding | null> {
  const works = await recentWork(inquiry, then)
  const work = anchors
    ? works.find(
        ({ edit, createdFile }) => !createdFile && edit.added.some((key) => anchors.has(key)),
      )
    : describedWork(works, statement, inquiry, then.path)
  if (!work) return null
  const { edit } = work
  const fate = fateOf(edit, undoingOf(edit, then, now))
  // A definition that is rewritten is judged as a whole.
  if (fate === 'kept' || (fate === 'rewritten' && (anchors || isAlwaysChanging(then.path))))
    return null

  const wasTrue = (source: Source | null): boolean => source !== null && hasEdit(source, edit)
  const cause = await causeOf(inquiry, [now.path, then.path], wasTrue)
  // One of a file's recent edits is often undone in passing. That alone does not tie it to the item.
  const isTakenBack =
    work.createdFile ||
    (work.before !== null && isSameCode(work.before, now)) ||
    (cause.kind === 'commit' ? isRevert(cause.commit) : inquiry.past.workOn(then.path) !== null)
  if (!isTakenBack && (anchors || sharedWords(statement, work, then.path) === 0)) return null

  const isTied = anchors
    ? edit.added.some((key) => named.has(key))
    : work.createdFile || isSurelyItsWork(inquiry, statement, { work, works }, then.path)
  const file = code(then.path)
  const line = edit.added[0] === undefined ? 0 : then.keys.indexOf(edit.added[0])
  const finding = (verdict: Finding['verdict'], fact: string, verb: string): Finding => ({
    verdict,
    ...explain(inquiry, fact, verb, cause),
    ...atOldLine(then, now, line),
  })
  const newHome = await newHomeOf(inquiry, edit, now)
  if (newHome !== null) {
    const move = { from: then.path, to: newHome }
    return {
      ...finding('changed', `The work in ${file} is now in ${code(newHome)}`, 'Moved'),
      move,
    }
  }
  if (fate !== 'undone' || work.createdFile) {
    const rewritten = finding('changed', `The work in ${file} is no longer as it was`, 'Rewritten')
    return isTied ? rewritten : guessed(rewritten)
  }
  return isTied
    ? finding('broken', `The change to ${file} is gone`, 'Reverted')
    : guessed(finding('changed', `A change to ${file} is gone`, 'Reverted'))
}

/**
 * For an item that names only a file. The work is its own if the commit's subject says what the item
 * says, or if no other item describes it better and it can be no other: it is what was uncommitted,
 * or the item reports an edit and the file has had just this one.
 */
function isSurelyItsWork(
  inquiry: Inquiry,
  statement: Statement,
  { work, works }: { work: Work; works: Work[] },
  path: string,
): boolean {
  const score = sharedWords(statement, work, path)
  const isBest = rivalsOn(inquiry, path).every((rival) => sharedWords(rival, work, path) <= score)
  if (work.subject === null) return isBest
  const isOnlyEdit = works.every((other) => other === work || other.createdFile)
  if (isBest && isOnlyEdit && REPORTS_EDIT.test(statement.text)) return true
  const inPath = stemsOf(path)
  const [said = [], titled = []] = [statement.text, work.subject].map((text) =>
    [...stemsOf(text)].filter((stem) => !inPath.has(stem)),
  )
  const shared = said.filter((stem) => titled.includes(stem)).length
  return shared > 0 && shared * 2 >= Math.max(said.length, titled.length)
}

const rivalsOn = ({ statements }: Inquiry, path: string): Statement[] =>
  statements.filter((other) => other.reportsWork && other.files.includes(path))

/** Newest first: what was uncommitted, then the last commits. */
async function recentWork({ tree, past, history, base }: Inquiry, then: Source): Promise<Work[]> {
  const { path } = then
  const read = async (blob: string | null): Promise<Source | null> =>
    (await tree.repository?.readBlob(blob, path)) ?? null
  const workOf = (before: Source | null, after: Source | null, subject: string | null): Work => {
    const edit = editBetween(before, after, then)
    const stems = stemsOf([subject ?? '', ...edit.added, ...edit.removed].join(' '))
    return { edit, stems, subject, before, createdFile: !before }
  }
  const steps = (await history.stepsBefore(path)).slice(0, MAX_WORKS)
  const works = await Promise.all([
    ...(past.workOn(path)
      ? [read(`${base.described ?? ''}:${path}`).then((before) => workOf(before, then, null))]
      : []),
    ...steps.map(async ({ oldBlob, newBlob, commit }) => {
      const [before, after] = await Promise.all([read(oldBlob), read(newBlob)])
      return workOf(before, after, commit.subject)
    }),
  ])
  return works.filter(({ edit }) => sizeOf(edit) > 0)
}

/** The work that shares most words with the item, or else the newest, unless another item describes it better. */
function describedWork(
  works: Work[],
  statement: Statement,
  inquiry: Inquiry,
  path: string,
): Work | undefined {
  // The commit that created a file has all its words, and would win over any later change.
  const candidates = works.filter(({ createdFile }, index) => !createdFile || index === 0)
  const [best] = candidates
    .map((work) => ({ work, score: sharedWords(statement, work, path) }))
    .sort((a, b) => b.score - a.score)
  if (!best) return undefined
  const rivals = rivalsOn(inquiry, path)
  const belongsToRival =
    best.score === 0 && rivals.some((rival) => sharedWords(rival, best.work, path) > 0)
  return belongsToRival ? undefined : best.work
}

function sharedWords({ text }: Statement, { stems }: Work, path: string): number {
  const inPath = stemsOf(path)
  return [...stemsOf(text)].filter((stem) => stems.has(stem) && !inPath.has(stem)).length
}

function stemsOf(text: string): Set<string> {
  const words =
    text
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? []
  return new Set(
    words.map((word) => word.slice(0, STEM_CHARS)).filter((stem) => !FILLER.test(stem)),
  )
}

/** The other file that has since gained the edit's lines. */
async function newHomeOf(
  { changedNow, past }: Inquiry,
  { added }: Edit,
  left: Source,
): Promise<string | null> {
  const longestWord = (added.join(' ').match(/\w+/g) ?? []).reduce(
    (a, b) => (b.length > a.length ? b : a),
    '',
  )
  if (longestWord === '') return null
  const hasLines = (source: Source | null): boolean =>
    source !== null && shareOf(added, (key) => source.counts.has(key)) >= MOVED_SHARE
  for (const source of (await changedNow(longestWord)).filter(
    (one) => one !== left && hasLines(one),
  )) {
    if (!hasLines(await past.read(source.path))) return source.path
  }
  return null
}
