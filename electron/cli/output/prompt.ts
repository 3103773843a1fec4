import { BatonError } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import { copyToClipboard } from '../../core/system/clipboard'
import type { Run } from '../run'
import { harmless, tell } from './streams'

/** Prints first, so that the prompt is at hand even where there is no clipboard. */
export async function deliverPrompt(
  run: Run,
  result: { prompt: string; tokens: number },
  shouldCopy: boolean,
  lead: string[] = [],
): Promise<void> {
  const text = harmless(result.prompt)
  if (text.trim() === '')
    throw new BatonError('bad-input', 'No prompt fits that budget. Raise --budget.')
  await run.answer(result, () => [...lead, text.trimEnd()])
  if (!shouldCopy) return
  await copyToClipboard(text)
  tell(`Copied the prompt, about ${formatCount(result.tokens, 'token')}.`)
}
