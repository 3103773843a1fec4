import { type DroppedItem, type HandoffContent, Section } from '../../../shared/models/handoff'
import { fold } from './document/inline'

const WATCHED = ['failedApproaches', 'cautions'] as const

/** Words that a rewording freely adds or removes. */
const FILLER = new Set(
  `a an the and or but so of to in on at by for with from as is are was were be been it its this
  that we i you do does did dont doesnt didnt not no never avoid try tried trying use used using
  because since when if then than too very also will would can cant cannot should must has have had
  failed fails work works worked again any all`.split(/\s+/),
)
const UNSPACED_SCRIPT = /[\u3040-\u9fff\uac00-\ud7af]/
/** A word in more statements than this tells none of them apart, and would make matching slow. */
const MAX_STATEMENTS_PER_WORD = 50

interface Statement {
  words: Set<string>
  /** The older version said just the same, so this is not a rewording of something else. */
  isUnchanged: boolean
}

/**
 * The failed approaches and cautions of `older` that `newer` no longer states, in any section or
 * wording. Wordings are compared by the words they share.
 */
export function droppedItems(older: HandoffContent, newer: HandoffContent): DroppedItem[] {
  const before = new Set(textsOf(older).map(fold))
  const after = new Set(textsOf(newer).map(fold))
  const byWord = new Map<string, Statement[]>()
  for (const text of after) {
    const statement = { words: wordsOf(text), isUnchanged: before.has(text) }
    for (const word of statement.words) {
      const statements = byWord.get(word) ?? []
      if (statements.length < MAX_STATEMENTS_PER_WORD) byWord.set(word, [...statements, statement])
    }
  }
  return WATCHED.flatMap((section) =>
    older[section]
      .filter(({ text }) => !after.has(fold(text)) && !isRestated(wordsOf(fold(text)), byWord))
      .map((item) => ({ ...item, section })),
  )
}

function textsOf(content: HandoffContent): string[] {
  const items = Section.options.flatMap((section) => content[section])
  return [content.goal ?? '', content.readyPrompt?.text ?? '', ...items.map(({ text }) => text)]
}

function isRestated(words: Set<string>, byWord: Map<string, Statement[]>): boolean {
  const sharedWords = new Map<Statement, number>()
  for (const statement of [...words].flatMap((word) => byWord.get(word) ?? [])) {
    sharedWords.set(statement, (sharedWords.get(statement) ?? 0) + 1)
  }
  return [...sharedWords].some(([statement, shared]) => {
    const kept = shared / words.size
    if (kept >= 0.9) return true
    if (statement.isUnchanged || shared < 2) return false
    const isShortened = shared >= 3 && shared / statement.words.size >= 0.7
    return kept >= 0.5 || isShortened
  })
}

function wordsOf(folded: string): Set<string> {
  const words = folded.split(' ').filter((word) => word !== '' && !FILLER.has(word))
  return new Set(words.flatMap((word) => (UNSPACED_SCRIPT.test(word) ? pairsOf(word) : stem(word))))
}

const stem = (word: string): string => word.replace(/(?<=.{3})(?:ing|ed|es|e|s)$/, '').slice(0, 7)

const pairsOf = (run: string): string[] =>
  Array.from({ length: Math.max(run.length - 1, 1) }, (_, at) => run.slice(at, at + 2))
