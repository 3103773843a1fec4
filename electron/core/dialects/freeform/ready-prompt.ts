import type { Item } from '../../../../shared/models/handoff'
import type { Block } from '../document/model'
import { allParts } from '../document/outline'
import { linesOf } from './facts'
import { UPCOMING, type Zone } from './zones'

const MAX_OPENING_LINES = 6
const PROMPT = /\b(?:prompts?|paste)\b|промп?т|프롬프트|プロンプト|提示[词詞]/i
const SESSION = /\b(?:session|chat|conversation|sesi[oó]n)|сесси|세션|セッション|[会對对][话話]/i

export const namesPrompt = (text: string): boolean => PROMPT.test(text)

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
  return wholeFilePrompt(zones)
}

/** A file that opens by speaking of a prompt for the next session gives it in its first block. */
function wholeFilePrompt(zones: Zone[]): Item | null {
  const opening = zones
    .filter(({ role }) => role === 'intro')
    .flatMap(({ part }) => [part.heading, ...linesOf(part).map(({ text }) => text)])
    .slice(0, MAX_OPENING_LINES)
    .join(' ')
  if (!namesPrompt(opening) || !SESSION.test(opening)) return null
  const firstSection = zones.find(({ role }) => role !== 'intro')
  const first = zones
    .filter((zone) => zone.role === 'intro' || zone === firstSection)
    .flatMap(({ part }) => allParts(part).flatMap(({ blocks }) => blocks))
    .find(({ kind }) => kind === 'code')
  const isProse =
    first?.kind === 'code' && isSetApart(first) && /\p{L}\.(?:\s|$)|。/u.test(first.text)
  return isProse ? itemOf([first]) : null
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
