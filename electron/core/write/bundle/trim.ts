import type { Bundle, GeneratedBundle } from '../../../../shared/models/bundle'
import { writeBundleJson, writeSessionFile } from '../../dialects/bundle/write'
import { countTokens, cutToTokens } from '../../prompt/tokens'

/** In the order in which they give way. Each loses its last items first. */
const LISTS = [
  'memories',
  'thoughts',
  'changed_modules',
  'codebase_context',
  'completed_work',
  'architecture_decisions',
  'unresolved_risks',
  'constraints',
] as const
const TEXTS = ['summary', 'current_state', 'success_criteria', 'problem', 'next_action'] as const
/** Once every item is gone, no text may take more than this share of the ceiling. */
const TEXT_SHARE = 1 / 16

function measured(bundle: Bundle, trimmed: number): GeneratedBundle {
  const markdown = writeSessionFile(bundle)
  const tokens = Math.max(countTokens(markdown), countTokens(writeBundleJson(bundle)))
  return { bundle, markdown, tokens, trimmed }
}

/** Leaves out as few items as it takes, the least confident first. */
export function fitted(whole: Bundle, ceilingTokens: number): GeneratedBundle {
  const byConfidence = <Item extends { confidence: number }>(items: Item[]): Item[] =>
    items.toSorted((a, b) => b.confidence - a.confidence)
  const all = measured(whole, 0)
  if (all.tokens <= ceilingTokens) return all

  const sorted = {
    ...whole,
    memories: byConfidence(whole.memories),
    thoughts: byConfidence(whole.thoughts),
  }
  const itemCount = LISTS.reduce((sum, name) => sum + sorted[name].length, 0)
  const isTextTooLong = measured(without(sorted, itemCount), 0).tokens > ceilingTokens
  const cutTexts = isTextTooLong
    ? TEXTS.map((name) => [name, cutToTokens(sorted[name], ceilingTokens * TEXT_SHARE)] as const)
    : []
  const bundle = { ...sorted, ...Object.fromEntries(cutTexts) }
  const shortened = cutTexts.filter(([name, text]) => text !== whole[name]).length
  let [tooFew, enough] = [-1, itemCount]
  while (enough - tooFew > 1) {
    const count = (tooFew + enough) >> 1
    if (measured(without(bundle, count), 0).tokens <= ceilingTokens) enough = count
    else tooFew = count
  }
  return measured(without(bundle, enough), enough + shortened)
}

function without(bundle: Bundle, count: number): Bundle {
  let left = count
  const lists = LISTS.map((name) => {
    const kept = Math.max(0, bundle[name].length - left)
    left -= bundle[name].length - kept
    return [name, bundle[name].slice(0, kept)] as const
  })
  return { ...bundle, ...Object.fromEntries(lists) }
}
