// "Key" also means what an entry of a cache or a store is found by, and that often ends in a hash.
import type { Span } from '../../../shared/models/basics'
import { classifyName } from './names'
import { isRandom } from './values'

const REACH = 200
const STORE = /\b(?:cache[ds]?|caching|bucket|artifact|lock|idempotency|partition|duplicate)\b/i
const KEY_AT_END = /(?<![\w-])((?:\w+[ -])?key)(?: is)?[\s:='"`]{1,4}$/i
const LABEL_AND_HASH = /^((?:[\w.]{1,30}[-:]){2,12})[\da-f]{16,64}$/

/**
 * As in "Cache saved with key: Linux-node-9f86d0…". A store must be spoken of, the key must be of
 * no secret sort, and words must label the hash: any one of these is true of real secrets too.
 */
export function isLookupKey(text: string, { start, end }: Span): boolean {
  const label = LABEL_AND_HASH.exec(text.slice(start, end))?.[1]
  if (!label || isRandom(label) || classifyName(label) !== null) return false
  const lead = text.slice(Math.max(0, start - REACH), start)
  const name = KEY_AT_END.exec(lead)?.[1]
  return name !== undefined && classifyName(name) !== 'secret' && STORE.test(lead)
}
