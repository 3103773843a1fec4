// What the sentence around a word, and its place in the file, suggest about a branch or a commit.
import type { Item } from '../../../../shared/models/handoff'
import { joinLines } from '../document/blocks'
import { splitLabel } from '../document/inline'
import type { Part } from '../document/model'
import { allParts } from '../document/outline'
import { wordsOf } from '../vocabulary/find-phrases'
import { phrasesIn } from '../vocabulary/phrases'
import { atLeast, cluesIf } from './choose'
import { isHeader, linesOf } from './facts'
import { listsIn } from './wording-clues'
import type { Zone } from './zones'

export interface Sentence extends Item {
  clues: string[]
}

const LOG = /\b(?:recent|latest|last) commits|commit (?:history|log)|git log/i
const MAX_LISTING_LINES = 12
const NEARBY = Object.entries({
  commits: /commit|커밋|コミット|提交|коммит/i,
  pushing: /push|origin|remote/i,
  merging: /merg|\bPR\b|#\d/i,
  'the tree': /\bclean\b|\bdirty\b|uncommitted|working tree/i,
  'the newest':
    /\b(?:latest|last|current|now|tip|recent|since)\b|最新|当前|최신|últim|letzte|последн/i,
  'an origin': /\b(?:base|baseline|from|off|upstream|start|original|before|vs)\b/i,
  releases: /deploy|\bprod|\blive\b|release|\btag\b/i,
  naming: /naming|convention|workflow|\be\.g\.|xxx|<\w+>/i,
})

export function contextClues(
  { text, clues }: Sentence,
  { index, 0: word }: RegExpExecArray,
): string[] {
  const before = wordsOf(text.slice(Math.max(index - 60, 0), index))
  const after = text.slice(index + word.length, index + word.length + 60)
  const said = (where: string, words: string[]): string[] =>
    listsIn(words.join(' ')).map((list) => `${where} ${list}`)
  return [
    ...clues,
    ...phrasesIn(before).flatMap(({ name, end }) =>
      end === before.length ? `right after ${name}` : [],
    ),
    ...said('after', before.slice(-6)),
    ...said('before', wordsOf(after).slice(0, 3)),
    ...phrasesIn(wordsOf(after)).flatMap(({ name, start }) =>
      start === 0 ? `right before ${name}` : [],
    ),
    ...NEARBY.flatMap(([topic, words]) =>
      words.test(text.slice(Math.max(index - 60, 0), index + 80)) ? `near ${topic}` : [],
    ),
    ...cluesIf({
      'alone on its line': before.length === 0 && wordsOf(after).length === 0,
      'after a colon': /[:：]\W{0,4}$/.test(text.slice(0, index)),
      'opens its sentence': before.length === 0,
      'after "on"': /^(?:on|en|em|na|sur|auf|в|на|在)$/.test(before.at(-1) ?? ''),
      'after "to"': /^(?:to|into|a|para)$/.test(before.at(-1) ?? ''),
      'after "the"': before.at(-1) === 'the',
      'after "at"': /(?:@|=|\bat)\W{0,4}$/.test(text.slice(0, index)),
      'before "at"': /^\W{0,3}(?:@|=|(?:is )?at\b|HEAD\b)/.test(after),
      'in brackets': /[(（]\W{0,2}$/.test(text.slice(0, index)),
      'before a word': /^ [a-z]/.test(after),
    }),
  ]
}

export function sentencesOf(zones: Zone[]): Sentence[] {
  const sentences = zones.flatMap((zone) =>
    allParts(zone.part).flatMap((part) => {
      const headings = `${zone.part.heading} ${part.heading}`
      const place = [
        `in ${zone.role}`,
        ...atLeast('lines of older entries above', zone.linesBehind, 1),
        ...cluesIf({
          'in the header': isHeader(zone),
          'under a heading on the log': LOG.test(part.heading),
          'under a heading on git':
            zone.role !== 'intro' &&
            /\bgit\b|commit|repo|커밋|コミット|提交|коммит/i.test(headings),
          'under a heading on the branch':
            zone.role !== 'intro' && listsIn(headings).includes('branch'),
        }),
      ]
      return textsOf(part).flatMap(({ text, line, clues }) =>
        text
          .replace(/\w+:\/\/\S+/g, '')
          .split(/[.;] |[。；]/)
          .map((one) => ({
            text: one,
            line,
            clues: [...place, ...clues, ...atLeast('line', line, 8, 20, 60, 150)],
          })),
      )
    }),
  )
  return sentences.sort((a, b) => a.line - b.line)
}

function textsOf(part: Part): Sentence[] {
  const blocks = part.blocks.flatMap((block): Sentence[] => {
    if (block.kind === 'table')
      return block.rows.map(({ cells, line }, at) => ({
        text: cells.join(': '),
        line,
        clues: [cells.length > 2 ? 'in a wide table' : 'in a table', ...atLeast('row', at, 1)],
      }))
    if (block.kind === 'code')
      return block.text.split('\n', MAX_LISTING_LINES).map((text, at) => ({
        text,
        line: block.line + at,
        clues: ['in a listing', ...atLeast('row', at, 1)],
      }))
    if (block.kind === 'paragraph') {
      const text = joinLines(
        block.lines.map((one) => (splitLabel(one.text) ? `. ${one.text}` : one.text)),
      )
      return [{ text, line: block.lines[0]?.line ?? part.line, clues: ['in a paragraph'] }]
    }
    return linesOf({ ...part, blocks: [block], parts: [] }).map((one) => ({
      ...one,
      clues: [`in a ${block.kind}`],
    }))
  })
  return [{ text: part.heading, line: part.line, clues: ['in a heading'] }, ...blocks]
}
