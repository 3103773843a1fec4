// Not in the browser's storage, which forgetting cannot reach and any later server on that port can read.
import { z } from 'zod'
import type { ParsedInput } from '../../../shared/contract'
import { tryOrNull } from '../../../shared/errors'
import type { Context } from '../context'
import { recentSearchesPath } from '../ingest/scrub'
import { hideSecrets } from '../secrets'
import { knownSecrets } from '../sources/known-secrets'
import { readSmallFile } from '../system/files'
import { replaceFile } from '../system/replace-file'

const MAX_RECENT = 8

/** The latest first. A file that cannot be read is an empty list. */
export const recentSearches = (context: Context): string[] =>
  tryOrNull(() =>
    z.array(z.string()).parse(JSON.parse(readSmallFile(recentSearchesPath(context)) ?? '[]')),
  ) ?? []

export async function rememberSearch(
  context: Context,
  { query, found }: ParsedInput<'search.remember'>,
): Promise<string[]> {
  const known = await knownSecrets(context, found ? { [found.kind]: found.id } : {})
  if ((await hideSecrets(query, known)) !== query) return recentSearches(context)
  return keep(context, [...new Set([query, ...recentSearches(context)])].slice(0, MAX_RECENT))
}

export const clearRecentSearches = (context: Context): Promise<string[]> => keep(context, [])

async function keep(context: Context, queries: string[]): Promise<string[]> {
  await replaceFile(recentSearchesPath(context), JSON.stringify(queries))
  return queries
}
