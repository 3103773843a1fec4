import type { Span } from '../../../shared/models/basics'

const REFERENCE =
  /(?<![\p{L}\p{N}_@.:/\\~-])((?:[\p{L}\p{N}_@.~[\]-]{0,80}\/){0,20})[\p{L}\p{N}_.-]{1,120}\.([a-z][a-z\d]{0,9})(:\d+(?:[:-]\d+)?|#L\d+)?(?![\w/(@-]|\.\w)/giu

/** Endings that make a bare name in code a file, where `user.id` is not. */
const FILE_ENDINGS = new Set(
  'c cc cjs cpp cs css csv dart ex go h hpp html ini java js json jsx kt lock lua md mjs php py rb rs scss sh sql svelte swift toml ts tsx txt vue xml yaml yml'.split(
    ' ',
  ),
)

/** What reads as a file in a text: `src/a.ts`, `a.ts:12`, and in code also `a.ts`. */
export function findFileReferences(text: string, isCode: boolean): Span[] {
  return [...text.matchAll(REFERENCE)]
    .filter(([, folders = '', ending = '', line]) => {
      if (/^[\w.-]+\.(com|org|net|io|dev|ai)\//.test(folders)) return false
      return folders !== '' || (FILE_ENDINGS.has(ending) && (isCode || line !== undefined))
    })
    .map(({ index, 0: reference }) => ({ start: index, end: index + reference.length }))
}
