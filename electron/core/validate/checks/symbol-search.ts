import { posix } from 'node:path'
import type { Reference, SymbolName } from '../references'
import { isData, isProse } from '../source/kinds'
import type { Source } from '../source/source'
import { findSite, isDefined, type Site } from '../source/symbols'
import { type Inquiry, searchWordOf } from './inquiry'

export type SymbolReference = Reference<SymbolName>

const MAX_READ_FILES = 30
/** A lock file lists what other packages need, which is no sign of what the project has. */
const LOCK_FILE = /[.-]lock\.(?:json|yaml)$/
const TEST_FILE = /(?:^|[/._-])(?:tests?|specs?|__tests__|mocks?)[/._-]|Tests?\.\w+$/

/** Where the file has the symbol. An ordinary word counts only where it is defined. */
export function siteIn(
  source: Source | null,
  { name, owner, isDistinct }: SymbolReference,
): Site | null {
  const site = source && LOCK_FILE.test(source.path) ? null : findSite(source, name)
  if (isDistinct || !site) return site
  const hasOwner =
    owner === null || site.source.text.includes(owner) || site.source.path.includes(owner)
  return hasOwner && isDefined(site) ? site : null
}

/** A definition before a mention, and the code itself before its data, documents and tests. */
export function bestSite(sources: (Source | null)[], symbol: SymbolReference): Site | null {
  const rankOf = (site: Site): number =>
    Number(isDefined(site)) * 4 +
    Number(!isData(site.source.path) && !isProse(site.source.path)) * 2 +
    Number(!TEST_FILE.test(site.source.path))
  const sites = sources.flatMap((source) => siteIn(source, symbol) ?? [])
  return sites.reduce<Site | null>(
    (best, site) => (best && rankOf(best) >= rankOf(site) ? best : site),
    null,
  )
}

/** Files named after the symbol are the likeliest to define it. */
async function likelyFiles({ filesWith }: Inquiry, symbol: SymbolReference): Promise<string[]> {
  const word = searchWordOf(symbol)
  if (word === null) return []
  const squash = (text: string): string => text.toLowerCase().replace(/[_-]/g, '')
  const files = await filesWith(word)
  const namesakes = files.filter((path) => squash(posix.parse(path).name) === squash(word))
  return [...new Set([...namesakes, ...files])].slice(0, MAX_READ_FILES)
}

/** Anywhere in the project as it was. What was in a file that has not changed is still there to find. */
export async function searchThen(inquiry: Inquiry, symbol: SymbolReference): Promise<Site | null> {
  const sources = await Promise.all((await likelyFiles(inquiry, symbol)).map(inquiry.past.read))
  const site = bestSite(sources, symbol)
  if ((isDefined(site) && !isData(site.source.path)) || searchWordOf(symbol) === null) return site
  return bestSite([...sources, ...(await inquiry.changedThen())], symbol)
}

export async function searchNow(inquiry: Inquiry, symbol: SymbolReference): Promise<Site | null> {
  const word = searchWordOf(symbol)
  if (word === null) return null
  const sources = (await likelyFiles(inquiry, symbol)).map(inquiry.tree.read)
  return bestSite([...sources, ...(await inquiry.changedNow(word))], symbol)
}

/** The file that has gained the symbol since the handoff. */
export async function searchNewcomer(
  inquiry: Inquiry,
  symbol: SymbolReference,
): Promise<Site | null> {
  const sources = await inquiry.changedNow(searchWordOf(symbol) ?? symbol.name)
  const candidates = sources
    .flatMap((source) => siteIn(source, symbol) ?? [])
    .slice(0, MAX_READ_FILES)
  const earlier = await Promise.all(candidates.map(({ source }) => inquiry.past.read(source.path)))
  const gained = candidates.filter(
    (site, index) => presenceOf(site) > presenceOf(siteIn(earlier[index] ?? null, symbol)),
  )
  return bestSite(
    gained.map(({ source }) => source),
    symbol,
  )
}

/** 0 if absent, 1 if only mentioned, 2 if defined. */
export function presenceOf(site: Site | null): number {
  return site ? 1 + Number(site.definitions.length > 0) : 0
}

export const placeOf = ({ source, line }: Site): string => `${source.path}:${line + 1}`
