import { isProblem } from '../../../../shared/format/validation'
import { isAlwaysChanging, isData, isProse } from '../source/kinds'
import type { Source } from '../source/source'
import {
  bodyKept,
  definitionKeys,
  findSite,
  isCall,
  isDefined,
  mentionLines,
  newNameOf,
  type Site,
} from '../source/symbols'
import { code } from '../wording'
import { traced } from './cause'
import type { Anchor } from './file'
import { atNewLine, atOldLine, type Finding, guessed, holds, mayBeDone, unsure } from './finding'
import { type Inquiry, searchWordOf } from './inquiry'
import { checkLeftoverCall, checkRemovedSymbol, checkUnknownSymbol } from './symbol-absent'
import {
  bestSite,
  placeOf,
  presenceOf,
  searchNewcomer,
  searchNow,
  searchThen,
  siteIn,
  type SymbolReference,
} from './symbol-search'
import type { Statement } from './statement'
import { checkWork } from './work'

interface Trail {
  inquiry: Inquiry
  statement: Statement
  symbol: SymbolReference
  /** Where the symbol was when the handoff was written. */
  home: Site
  /** That file now. */
  now: Source | null
}

const REWRITTEN_SHARE = 0.5

/** Notes in `anchors` what the symbol points at in a cited file. */
export async function checkSymbol(
  inquiry: Inquiry,
  statement: Statement,
  symbol: SymbolReference,
  anchors: Map<string, Anchor>,
): Promise<Finding | null> {
  if (symbol.intent === 'aside') return null
  if (symbol.intent === 'removes') return checkRemovedSymbol(inquiry, statement, symbol)
  // A document that names the symbol says nothing of the code, unless the code never had it.
  const sources = await Promise.all(statement.files.map(inquiry.past.read))
  const inFile = bestSite(sources, symbol)
  const inProject =
    isDefined(inFile) && !isProse(inFile.source.path) ? null : await searchThen(inquiry, symbol)
  const cited = inFile && isProse(inFile.source.path) && inProject ? null : inFile
  const follow = async (home: Site): Promise<{ trail: Trail; site: Site | null }> => {
    const now = await inquiry.successorOf(home.source.path)
    return { trail: { inquiry, statement, symbol, home, now }, site: siteIn(now, symbol) }
  }
  // A call that is left in the cited file does not stand in for a definition that is gone.
  if (isDefined(inProject) && statement.files.length > 0) {
    const { trail, site } = await follow(inProject)
    const loss = isDefined(site) ? null : await checkLostDefinition(trail)
    if (loss && isProblem(loss)) return loss
  }
  const arrived = inFile ? null : await checkArrivalInCitedFile(inquiry, statement, symbol, anchors)
  if (arrived) return arrived
  const home = cited ?? inProject
  if (!home) {
    const lostWord = await checkOrdinaryWord(inquiry, symbol)
    return lostWord ?? checkUnknownSymbol(inquiry, statement, symbol)
  }
  if (!cited && !isProjectsOwn(home, symbol)) return null

  const { trail, site } = await follow(home)
  if (cited) {
    const { path, keys } = home.source
    const anchor = anchors.get(path) ?? { keys: [], defining: [], isAdded: true, isNew: false }
    // Lines that its definition still has say nothing of work that is gone.
    const remaining = new Set(site ? definitionKeys(site) : [])
    const defining = definitionKeys(home).filter((key) => !remaining.has(key))
    const uses = isDefined(home) ? [] : keys.filter((key) => key.includes(symbol.name))
    anchors.set(path, {
      ...anchor,
      keys: [...anchor.keys, ...defining, ...uses],
      defining: [...anchor.defining, ...defining],
      isAdded: anchor.isAdded && symbol.intent === 'adds',
    })
  }
  if (!site || presenceOf(site) < presenceOf(home))
    return isDefined(home) ? checkLostDefinition(trail) : checkLostMention(trail)
  return (await checkLeftoverCall(inquiry, statement, symbol, site)) ?? checkBody(trail, site)
}

/** In plain prose, `PayPal` is a product, unless the project defines it. */
const isProjectsOwn = (home: Site, { isCode, name }: SymbolReference): boolean =>
  isCode || isDefined(home) || !/^[A-Z][a-z]/.test(name)

/** `parse` in backticks may be anything, but is likely the `parse` that a changed file has lost. */
async function checkOrdinaryWord(
  inquiry: Inquiry,
  symbol: SymbolReference,
): Promise<Finding | null> {
  if (!symbol.isCode || symbol.owner !== null || searchWordOf(symbol) !== null) return null
  const home = bestSite(await inquiry.changedThen(), symbol)
  if (!home || isData(home.source.path) || /^\s/.test(home.source.code[home.line] ?? ''))
    return null
  const now = await inquiry.successorOf(home.source.path)
  if (siteIn(now, symbol) || (await searchNewcomer(inquiry, symbol))) return null
  const fact = `${code(symbol.name)} is gone from ${code(home.source.path)}`
  return guessed(await lost({ inquiry, symbol, home, now }, 'changed', fact, 'Removed'))
}

/** "Call `x` in `a.ts`": the symbol may be old, and only its being there new. */
async function checkArrivalInCitedFile(
  inquiry: Inquiry,
  statement: Statement,
  symbol: SymbolReference,
  anchors: Map<string, Anchor>,
): Promise<Finding | null> {
  const site = bestSite(await Promise.all(statement.files.map(inquiry.successorOf)), symbol)
  if (!site) return null
  const { path } = site.source
  anchors.set(path, { keys: [], defining: [], isAdded: true, ...anchors.get(path), isNew: true })
  const leftover = await checkLeftoverCall(inquiry, statement, symbol, site)
  if (leftover) return leftover
  const name = code(symbol.name)
  if (!statement.isOpen) return holds(`${name} is at ${code(placeOf(site))}.`)
  const fact = `${name} is now at ${code(placeOf(site))}`
  const cause = await traced(inquiry, {
    fact,
    verb: 'Added',
    paths: [path],
    wasTrue: (source) => !siteIn(source, symbol),
  })
  return mayBeDone({
    ...cause,
    ...atNewLine(await inquiry.past.read(path), site.source, site.line),
  })
}

async function checkBody(
  { inquiry, statement, symbol, home }: Trail,
  site: Site,
): Promise<Finding> {
  const [then, now, name] = [home.source, site.source, code(symbol.name)]
  const kept = holds(`${name} is ${inquiry.past.isKnown ? 'still ' : ''}at ${code(placeOf(site))}.`)
  if (then.text === now.text || !isDefined(home) || isAlwaysChanging(then.path)) return kept
  // An item that only refers to a symbol is not made false by a new body, unless that body is one value.
  const keys = definitionKeys(home).filter(Boolean)
  const isItsSubject =
    statement.reportsWork && (statement.files.length === 0 || statement.files.includes(then.path))
  if (!isItsSubject && !(keys.length === 1 && quotesValue(statement, keys.join()))) return kept

  const isUncited =
    statement.reportsWork && statement.files.length === 0 && symbol.intent !== 'adds'
  const remaining = new Set(definitionKeys(site))
  const named = new Set(keys.filter((key) => !remaining.has(key)))
  const undone =
    isUncited && (await checkWork(inquiry, statement, { then, now, anchors: named, named }))
  if (undone) return undone
  const isPartial = statement.section === 'partial'
  const isAsItWas = (other: Site | null): boolean =>
    other !== null &&
    (isPartial
      ? bodyKept(home, other) + bodyKept(other, home) === 2
      : bodyKept(home, other) >= REWRITTEN_SHARE)
  if (isAsItWas(site)) return kept
  const cause = await traced(inquiry, {
    fact: isPartial
      ? `${name} has been worked on since, so this may be finished or abandoned`
      : `${name} at ${code(placeOf(site))} is no longer as it was`,
    verb: isPartial ? 'Edited' : 'Rewritten',
    paths: [now.path, then.path],
    wasTrue: (source) => isAsItWas(siteIn(source, symbol)),
  })
  return { verdict: 'changed', ...cause, ...atOldLine(then, now, home.line) }
}

function quotesValue({ text }: Statement, definition: string): boolean {
  const numbers = definition.slice(definition.indexOf('=')).match(/\b\d+\b/g) ?? []
  return numbers.some((number) => new RegExp(`(?<![\\w:])${number}\\b`).test(text))
}

async function checkLostDefinition(trail: Trail): Promise<Finding> {
  const { inquiry, statement, symbol, home, now } = trail
  const name = code(symbol.name)
  const isCited = statement.files.includes(home.source.path)
  const renamed = now && newNameOf(home, symbol.name, now)
  if (renamed) {
    const finding = await lost(
      trail,
      'changed',
      `${name} is now called ${code(renamed)}`,
      'Renamed',
    )
    return { ...finding, move: { from: symbol.name, to: renamed } }
  }
  const moved = await searchNewcomer(inquiry, symbol)
  if (isDefined(moved)) {
    if (!isCited) return checkBody(trail, moved)
    const finding = await lost(
      trail,
      'changed',
      `${name} is now at ${code(placeOf(moved))}`,
      'Moved',
    )
    return { ...finding, move: { from: symbol.name, to: placeOf(moved) } }
  }
  // Without a cited file, any other definition of the name may be the one that is meant.
  const other = isCited && statement.reportsWork ? null : await searchNow(inquiry, symbol)
  if (isDefined(other) && (!isData(other.source.path) || isData(home.source.path)))
    return holds(`${name} is at ${code(placeOf(other))}.`)
  const file = code(home.source.path)
  const mention = symbol.isDistinct && findSite(now, symbol.name)
  // A mention that was there before is a leftover. Only a new one can be a definition of another form.
  const isNewLine = (line: number): boolean => home.source.count(now?.keys[line] ?? '') === 0
  const rewritten = mention ? mentionLines(mention.source, symbol.name).find(isNewLine) : undefined
  if (now && rewritten !== undefined && !isCall(now.code[rewritten] ?? '', symbol.name)) {
    // A local variable or a field comes in too many forms to tell a definition from a use.
    if (/^\s/.test(home.source.code[home.line] ?? ''))
      return holds(`${name} is still at ${code(`${now.path}:${rewritten + 1}`)}.`)
    return lost(trail, 'changed', `${name} is no longer defined in ${file} as it was`, 'Changed')
  }
  return lost(
    trail,
    'broken',
    mention ? `${name} is no longer defined in ${file}` : `${name} is gone from ${file}`,
    'Removed',
  )
}

async function checkLostMention(trail: Trail): Promise<Finding> {
  const { inquiry, statement, symbol, home } = trail
  const name = code(symbol.name)
  const inOtherCitedFile = bestSite(
    await Promise.all(statement.files.map(inquiry.successorOf)),
    symbol,
  )
  const site = inOtherCitedFile ?? (await searchNow(inquiry, symbol))
  const wasItsWork =
    statement.reportsWork && statement.files.includes(home.source.path) && !inOtherCitedFile
  if (site && !wasItsWork) return holds(`${name} is at ${code(placeOf(site))}.`)
  // Advice about a library's name stays good after the project stops using it.
  if (!statement.reportsWork && !statement.isOpen && statement.files.length === 0) {
    return unsure(`${name} is not the project's own, and is no longer used in it.`)
  }
  const moved = await searchNewcomer(inquiry, symbol)
  if (!moved)
    return lost(trail, 'broken', `${name} is gone from ${code(home.source.path)}`, 'Removed')
  const finding = await lost(
    trail,
    'changed',
    `${name} is now used at ${code(placeOf(moved))}`,
    'Moved',
  )
  return { ...finding, move: { from: symbol.name, to: placeOf(moved) } }
}

async function lost(
  { inquiry, symbol, home, now }: Omit<Trail, 'statement'>,
  verdict: Finding['verdict'],
  fact: string,
  verb: string,
): Promise<Finding> {
  const { path } = home.source
  const wasTrue = (source: Source | null): boolean =>
    presenceOf(siteIn(source, symbol)) >= presenceOf(home)
  const cause = await traced(inquiry, { fact, verb, paths: [now?.path ?? path, path], wasTrue })
  return { verdict, ...cause, ...atOldLine(home.source, now, home.line) }
}
