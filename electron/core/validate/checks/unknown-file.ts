// A path that the project has neither now nor at the base. Most such words are no paths at all.
import { posix } from 'node:path'
import type { PathName, Reference } from '../references'
import { code } from '../wording'
import { statInside } from '../workspace/disk'
import { causeOf, explain, isLaterLoss } from './cause'
import { atOldLine, type Finding, holds, unsure } from './finding'
import type { Inquiry } from './inquiry'
import type { Statement } from './statement'

const KNOWN_EXTENSION =
  /[^/]\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|cs|c|cc|cpp|h|hpp|php|exs?|scala|dart|lua|r|sh|ps1|sql|vue|svelte|astro|html|s?css|mdx?|json|ya?ml|toml|xml|proto|tf|zig)$/i
/** Made by a build or an install, which no ignore file says in a plain folder. */
const GENERATED = /(?:^|\/)(?:dist|build|out|target|coverage|node_modules|tmp|\.next)\//
const PLACEHOLDER = /[$%]|\b(?:path\/to|foo|xxx+|YYYY|NNN?)\b/

export async function checkUnknownFile(
  inquiry: Inquiry,
  statement: Statement,
  reference: Reference<PathName>,
): Promise<Finding | null> {
  const { tree, index, past } = inquiry
  const path = index.placeOf(reference.path)
  const isFileName = KNOWN_EXTENSION.test(reference.path) && !PLACEHOLDER.test(reference.path)
  if (path === null)
    return isFileName ? unsure(`${code(reference.path)} is not in this project.`) : null
  const file = code(path)
  const submodule = tree.submoduleOf(path)
  if (submodule && !submodule.tree)
    return unsure(
      `${file} is in the submodule ${code(submodule.path)}, which is not checked out.`,
      true,
    )
  if (statInside(tree.root, path)) {
    return reference.intent === 'removes'
      ? null
      : holds(`${file} is on disk, though git does not track it.`)
  }
  // Bare and outside backticks, `Node.js` is as likely as a file.
  if (!isFileName || !(path.includes('/') || reference.isCode || reference.lines)) return null
  if (reference.intent === 'removes') return holds(`${file} is absent.`)
  if (GENERATED.test(path) || (await tree.isIgnored(path)))
    return unsure(`${file} is not on disk, and is not kept in git.`)
  if (statement.isOpen && reference.intent === 'adds' && statement.section !== 'partial')
    return holds(`${file} is still to be created.`)

  const notFound = unsure(
    `${file} was not found${past.isKnown ? ', then or now' : ''}.`,
    path.includes('/'),
  )
  if (!statement.reportsWork && statement.section !== 'files')
    return { ...notFound, isDoubt: false }
  const isSaidAdded =
    statement.section === 'done' && reference.intent === 'adds' && reference.isDirect
  const cause = await causeOf(inquiry, [path], Boolean)
  const isExplained = isLaterLoss(inquiry, cause, [path])
  // Uncommitted work leaves no trace, so a file that the project has a place for is taken to have been there.
  const hasPlace =
    index.hasFolder(posix.dirname(path)) ||
    (isSaidAdded && index.hasFolder(path.split('/')[0] ?? ''))
  const isExpected =
    isSaidAdded ||
    (!past.isComplete && reference.intent === 'uses' && statement.section !== 'partial')
  const hasNamesake = index.named(posix.basename(path)).length > 0
  const isPresumed =
    isExpected &&
    (hasPlace || (isSaidAdded && !path.includes('/'))) &&
    tree.isComplete &&
    !hasNamesake &&
    !inquiry.isSaidGone(reference)
  if (!isExplained && !isPresumed) return notFound
  const renamed = cause.kind === 'commit' && (await inquiry.successorOf(path))?.path
  if (renamed) {
    const move = { from: reference.written, to: renamed }
    return {
      verdict: 'changed',
      move,
      ...explain(inquiry, `${file} is now ${code(renamed)}`, 'Renamed', cause),
    }
  }
  const shelved = 'source' in cause && atOldLine(cause.source, null)
  return {
    verdict: 'broken',
    ...explain(inquiry, `${file} is not in the working tree`, 'Deleted', cause),
    ...shelved,
  }
}
