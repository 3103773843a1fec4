import { plain, withoutEmoji } from './document/inline'
import { readDate } from './values/dates'
import { wordsOf } from './vocabulary/find-phrases'
import { mentions, phrasesIn } from './vocabulary/phrases'

const BETWEEN_TITLE_PIECES = /[:：|]| [—–·-]+ |[—–]/
const AGENT_NAME = /\b(?:claude(?: code)?|codex|cursor|gemini|copilot)\b/gi
const OCCASION = /^(?:and|y|end|close|day|part|round|week|new|nueva|una|용)$/

/** "Next session", "Context for a new session" and "Session 12" would suit any handoff. */
function saysNothing(piece: string): boolean {
  const words = wordsOf(piece)
  const phrases = phrasesIn(words)
  const isKnown = (at: number): boolean => phrases.some(({ start, end }) => start <= at && at < end)
  return words.every((word, at) => isKnown(at) || /^\d+[a-z]?$/.test(word) || OCCASION.test(word))
}

/** "Handoff: Faster imports (2 May 2026)" has the topic "Faster imports". Null if it names none. */
export function topicOf(title: string): string | null {
  const isDate = (text: string): boolean => readDate(text, 1, []) !== null
  const pieces = withoutEmoji(plain(title))
    .replace(/[(（][^()（）]*[)）]/g, (remark) => (isDate(remark) ? '' : remark))
    // After a date, brackets hold the topic itself.
    .replace(
      /(?<=\d) ?[(（]([^()（）]*)[)）]$/,
      (remark, inside: string, at: number, whole: string) =>
        isDate(whole.slice(0, at)) ? ` — ${inside}` : remark,
    )
    .replace(/(?<=\d):(?=\d)/g, '.')
    .split(BETWEEN_TITLE_PIECES)
    .map((piece) => piece.trim())
  const topic = pieces
    // "Codex → Claude" says who hands over to whom.
    .filter((piece) => !(piece.includes('→') && piece.search(AGENT_NAME) >= 0))
    .filter((piece) => !mentions(piece, 'handoff') && !saysNothing(piece) && !isDate(piece))
    .join(' — ')
  // One word besides the agent's name is the name of the project, and no goal.
  const ownWords = topic.replace(AGENT_NAME, '').trim()
  return /\s|[\u3040-\u9fff\uac00-\ud7af]/.test(ownWords) ? topic : null
}
