import type { Item } from '../../../../shared/models/handoff'
import type { Block } from '../document/model'
import { allParts } from '../document/outline'
import { UPCOMING, type Zone } from './zones'

/** The text under a heading such as "Prompt for the next agent", or after "Paste this:". */
export function readyPromptOf(zones: Zone[]): Item | null {
  for (const { role, part } of zones) {
    const blocks = allParts(part).flatMap((one) => one.blocks)
    const announced = blocks.find(
      (block, at) => isSetApart(block) && announcesPrompt(blocks[at - 1]),
    )
    const prompt =
      role === 'prompt'
        ? promptIn(blocks)
        : UPCOMING.includes(role) && announced && itemOf([announced])
    if (prompt) return prompt
  }
  return null
}

function promptIn(blocks: Block[]): Item | null {
  const code = blocks.find((block) => block.kind === 'code' && isSetApart(block))
  const quotes = blocks.filter(isSetApart)
  return itemOf(code ? [code] : quotes.length > 0 ? quotes : blocks)
}

function isSetApart(block: Block): boolean {
  if (block.kind === 'code') return /^(?:|text|txt|md|markdown|prompt)$/i.test(block.language)
  return block.kind === 'paragraph' && block.quoted
}

function announcesPrompt(block: Block | undefined): boolean {
  return block?.kind === 'paragraph' && /\b(?:paste|prompt)\b/i.test(block.lines.at(-1)?.text ?? '')
}

function itemOf(blocks: Block[]): Item | null {
  const lines = blocks.flatMap((block): Item[] => {
    if (block.kind === 'list')
      return block.entries.map(({ text, line }) => ({ text: `- ${text}`, line }))
    return block.kind === 'paragraph' ? block.lines : block.kind === 'code' ? [block] : []
  })
  const text = lines
    .map((line) => line.text)
    .join('\n')
    .trim()
  return lines[0] && text ? { text, line: lines[0].line } : null
}
