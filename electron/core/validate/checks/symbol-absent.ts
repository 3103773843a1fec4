// Symbols that were not in the project when the handoff was written, or are said to be removed.
import { isProse } from '../source/kinds'
import type { Source } from '../source/source'
import { isDefined, isOnlyCalled, type Site } from '../source/symbols'
import { code } from '../wording'
import { causeOf, explain, isLaterLoss, traced } from './cause'
import { atNewLine, atOldLine, type Finding, holds, mayBeDone, unsure } from './finding'
import { type Inquiry, searchWordOf } from './inquiry'
import type { Statement } from './statement'
import {
  bestSite,
  placeOf,
  presenceOf,
  searchNow,
  searchThen,
  siteIn,
  type SymbolReference,
} from './symbol-search'

export async function checkUnknownSymbol(
  inquiry: Inquiry,
  statement: Statement,
  symbol: SymbolReference,
): Promise<Finding | null> {
  const { past, tree } = inquiry
  const name = code(symbol.name)
  const site = await searchNow(inquiry, symbol)
  if (site) {
    const leftover = await checkLeftoverCall(inquiry, statement, symbol, site)
    if (leftover) return leftover
    const isNew = statement.isOpen && (isDefined(site) || symbol.isCode)
    return isNew
      ? mayBeDone(await arrival(inquiry, symbol, site, `${name} is now at`, 'Added'))
      : holds(`${name} is at ${code(placeOf(site))}.`)
  }
  const isSaidAdded = symbol.intent === 'adds' && symbol.isDirect
  // An ordinary word that defines nothing may be a flag, a column or a branch.
  const isTelling =
    symbol.isDistinct ||
    (isSaidAdded && /^\w+$/.test(symbol.name) && !(await isMentioned(inquiry, statement, symbol)))
  if (!isTelling || (!symbol.isCode && !isSaidAdded)) return null
  if (statement.isOpen && isSaidAdded && !statement.reportsWork)
    return holds(`${name} is still to be added.`)
  const notFound = unsure(
    `${name} was not found${past.isKnown ? ', then or now' : ''}.`,
    isSaidAdded,
  )
  if (!statement.reportsWork) return notFound

  const files = statement.files.filter((path) => !isProse(path))
  const cause = await causeOf(
    inquiry,
    files,
    (source) => source !== null && !isProse(source.path) && siteIn(source, symbol) !== null,
  )
  const isExplained = isLaterLoss(inquiry, cause, files)
  // Uncommitted work leaves no trace, so a plain statement that it was there is believed.
  const mayHaveBeenThere =
    files.some(past.workOn) || !past.isKnown || (!past.isComplete && symbol.isLabelled)
  const isStated = symbol.isDistinct
    ? isSaidAdded || (files.length > 0 && mayHaveBeenThere)
    : files.length > 0
  const isReadable = tree.isComplete && !files.some((path) => tree.read(path)?.opaque)
  const isPresumed = statement.section === 'done' && symbol.isCode && isStated && isReadable
  if (!isExplained && (!isPresumed || inquiry.isSaidGone(symbol))) return notFound
  const fact = `${name} is not in ${files.length === 1 ? code(files.join()) : 'the working tree'}`
  const shelved = 'source' in cause && cause.source
  const change =
    shelved && atOldLine(shelved, tree.read(shelved.path), siteIn(shelved, symbol)?.line)
  return { verdict: 'broken', ...explain(inquiry, fact, 'Removed', cause), ...change }
}

/** An item that adds a function is not borne out by a call to it. Null if there is more than a call. */
export async function checkLeftoverCall(
  inquiry: Inquiry,
  statement: Statement,
  symbol: SymbolReference,
  site: Site,
): Promise<Finding | null> {
  if (symbol.intent !== 'adds' || !isOnlyCalled(site, symbol.name)) return null
  if (isDefined(await searchNow(inquiry, symbol))) return null
  const fact = `${code(symbol.name)} is called at ${code(placeOf(site))}, but no definition was found`
  const files = [...new Set([...statement.files, site.source.path])]
  const cause = await causeOf(inquiry, files, (source) => isDefined(siteIn(source, symbol)))
  // It may be a library's or the language's own, unless the project is known to have had it.
  const wasDefined = cause.kind === 'uncommitted' || isLaterLoss(inquiry, cause, files)
  return wasDefined && statement.reportsWork
    ? { verdict: 'broken', ...explain(inquiry, fact, 'Removed', cause) }
    : unsure(`${fact}.`, true)
}

async function isMentioned(
  { filesWith, tree }: Inquiry,
  { files }: Statement,
  symbol: SymbolReference,
): Promise<boolean> {
  const word = searchWordOf(symbol)
  if (word === null || (await filesWith(word)).length > 0) return true
  return files.some((path) =>
    tree.read(path)?.text.toLowerCase().includes(symbol.name.toLowerCase()),
  )
}

export async function checkRemovedSymbol(
  inquiry: Inquiry,
  statement: Statement,
  symbol: SymbolReference,
): Promise<Finding | null> {
  const { past } = inquiry
  const { files } = statement
  const name = code(symbol.name)
  const [then, now] = await Promise.all(
    files.length === 0
      ? [searchThen(inquiry, symbol), searchNow(inquiry, symbol)]
      : [past.read, inquiry.successorOf].map(async (read) =>
          bestSite(await Promise.all(files.map(read)), symbol),
        ),
  )
  const change = presenceOf(now ?? null) - presenceOf(then ?? null)
  if (statement.isOpen && then) {
    if (now) return holds(`${name} is still at ${code(placeOf(now))}.`)
    const { source, line } = then
    const wasTrue = (other: Source | null): boolean => siteIn(other, symbol) !== null
    const cause = await traced(inquiry, {
      fact: `${name} is gone from ${code(source.path)}`,
      verb: 'Removed',
      paths: [source.path],
      wasTrue,
    })
    return mayBeDone({
      ...cause,
      ...atOldLine(source, await inquiry.successorOf(source.path), line),
    })
  }
  if (!now) return symbol.isDistinct && symbol.isCode ? holds(`${name} is absent.`) : null
  if (statement.isOpen && !statement.reportsWork) return null
  if (change > 0)
    return {
      verdict: 'broken',
      ...(await arrival(inquiry, symbol, now, `${name} is back at`, 'Restored')),
    }

  // The removal may have been uncommitted, and have left no trace.
  const work = past.workOn(now.source.path)
  const isDisproved = work === 'lost' || (isDefined(now) && !past.isComplete && work !== 'exact')
  if (statement.section !== 'done' || !symbol.isDirect || !isDisproved) return null
  return {
    verdict: 'broken',
    ...(await arrival(inquiry, symbol, now, `${name}, said to be removed, is at`, 'Restored')),
  }
}

async function arrival(
  inquiry: Inquiry,
  symbol: SymbolReference,
  site: Site,
  opening: string,
  verb: string,
): Promise<Omit<Finding, 'verdict'>> {
  const { path } = site.source
  const wasTrue = (source: Source | null): boolean =>
    presenceOf(siteIn(source, symbol)) < presenceOf(site)
  const cause = await traced(inquiry, {
    fact: `${opening} ${code(placeOf(site))}`,
    verb,
    paths: [path],
    wasTrue,
  })
  return { ...cause, ...atNewLine(await inquiry.past.read(path), site.source, site.line) }
}
