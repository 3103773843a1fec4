import { bareHeading, keyOf } from '../document/inline'
import { wordsOf } from './find-phrases'
import { coveredBy, isRole, phrasesIn } from './phrases'
import type { Role } from './roles'

export interface Match {
  role: Role
  /** The text says nothing else, filler aside. */
  isWhole: boolean
}

const BETWEEN_TOPICS = /[/／&＆+|,，、・·]| (?:and|und|y|et|и|및) |(?<=\p{sc=Han})[と与與和及]/iu
const BEFORE_REMARK = /[:：(（[【—–]| -+ /
const HEAD_FINAL_SCRIPT = /[\u3040-\u9fff\uac00-\ud7af]$/

function matchOf(text: string): Match | null {
  const words = wordsOf(text)
  const phrases = phrasesIn(words)
  const isFiller = coveredBy(words, phrases, ['filler'])
  const [first, last] = [isFiller.indexOf(false), isFiller.lastIndexOf(false)]
  const matches = phrases.flatMap(({ name, place, start, end }) => {
    const isStart = first === -1 || start <= first
    const isWhole = isStart && end > last
    // A phrase made of filler, such as "this session", means something only on its own.
    const fits = {
      anywhere: true,
      start: isStart,
      whole: first === -1 ? end - start === words.length : isWhole,
    }
    return isRole(name) && fits[place] ? [{ role: name, isWhole, start, end }] : []
  })
  // The word that decides comes first in European headings, and last in East Asian ones.
  const isHeadFinal = HEAD_FINAL_SCRIPT.test(words.at(-1) ?? '')
  matches.sort((a, b) =>
    isHeadFinal ? b.end - a.end || a.start - b.start : a.start - b.start || b.end - a.end,
  )
  // "What is left" also fits "what is *", which yields to any phrase that is spelt out.
  const spelt = matches.filter(({ role }) => role !== 'context' && role !== 'project')
  const pool = spelt.length > 0 ? spelt : matches
  const best = pool.find(({ isWhole }) => isWhole) ?? pool[0] ?? null
  if (best?.role !== 'goal') return best
  // "Task 2" is one of several, and the project's goal is only the background of this work.
  if (/^\d+$/.test(words[best.end] ?? '')) return null
  return phrases.some(({ name }) => name === 'project') ? { ...best, role: 'context' } : best
}

/** The role of a label, which must say nothing else. */
export function labelRole(label: string): Role | null {
  const match = matchOf(keyOf(label))
  return match?.isWhole ? match.role : null
}

/** A heading as its subject and the remarks after it: "Next steps (in order) — by Friday". */
export function splitHeading(heading: string): { subject: string; remarks: string[] } {
  const [subject = '', ...remarks] = bareHeading(heading)
    .split(BEFORE_REMARK)
    .filter((piece) => piece.trim() !== '')
  return { subject, remarks }
}

/** What the subject of a heading announces. "Done / Next" has two topics. */
export function topicsOf(heading: string): Match[] {
  // Words in quotation marks are spoken of, and announce nothing.
  const subject = splitHeading(heading).subject.replace(/["“][^"”]+["”](?= \p{L}+ \p{L})/gu, 'x')
  const match = matchOf(subject)
  const topics = subject.split(BETWEEN_TOPICS)
  if (match?.isWhole || topics.length === 1) return match ? [match] : []
  return topics.flatMap((topic) => matchOf(topic) ?? [])
}

/** The roles that the remarks of a heading name: "Importer (done)". */
export function remarkRoles(heading: string): Role[] {
  return splitHeading(heading).remarks.flatMap((remark) => labelRole(remark) ?? [])
}
