// Tells what the user typed into a generated text from what Baton wrote.
import { type ChangeObject, diffWordsWithSpace } from 'diff'

/** Fewer words than this can be the same in two texts by chance. */
const TELLING_WORDS = 3
const MOST_CHANGED_WORDS = 1000

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? []

/** The share of `generated`'s words that `text` has too, from 0 to 1. */
function keptShare(generated: string, text: string): number {
  const [words, kept] = [wordsIn(generated), new Set(wordsIn(text))]
  return words.filter((word) => kept.has(word)).length / (words.length || 1)
}

/** The candidate of which `text` is most likely an edited form, if it has half of one's words. */
export function likeliestSource<Candidate extends { text: string }>(
  text: string,
  candidates: readonly Candidate[],
): Candidate | undefined {
  let best: { candidate: Candidate; score: number } | undefined
  for (const candidate of candidates) {
    const share = keptShare(candidate.text, text)
    const score = share + keptShare(text, candidate.text)
    if (share >= 0.5 && score > (best?.score ?? 0)) best = { candidate, score }
  }
  return best?.candidate
}

/** What `edited` has that did not come from `generated`. Where that is in doubt, a word is the user's. */
export function ownWords(generated: string, edited: string): string {
  if (edited.includes(generated)) return edited.replace(generated, '').trim()
  const runs = diffWordsWithSpace(generated, edited, { maxEditLength: MOST_CHANGED_WORDS })
  if (!runs) return edited.trim()
  const isRewritten = keptShare(generated, edited) < 0.5
  const isTyped = ({ added, removed, value }: ChangeObject<string>, at: number): boolean => {
    if (added || removed) return added
    const isAmidReplacement =
      at > 0 &&
      at < runs.length - 1 &&
      runs.slice(Math.max(0, at - 2), at + 2).some((run) => run.removed)
    return wordsIn(value).length < TELLING_WORDS && (isRewritten || isAmidReplacement)
  }
  let words = ''
  for (const [at, run] of runs.entries()) {
    if (isTyped(run, at)) words += run.value
    else if (!run.removed) words += ' '
  }
  return words.replace(/ {2,}/g, ' ').trim()
}

/** A fact as it is now, followed by the user's words about it. */
export const withOwnWords = (fact: string, words: string): string =>
  fact + (words === '' || /^[,.;:!?]/.test(words) ? '' : ' ') + words
