import type { Item } from '../../../../shared/models/handoff'
import { plain } from '../document/inline'
import { newestOf, readDate, type StatedTime } from '../values/dates'
import { labelRole } from '../vocabulary/headings'
import { mentions, phrasesIn, wordsOf } from '../vocabulary/phrases'
import { type Fact, linesOf } from './facts'
import type { Zone } from './zones'

const MAX_OPENING_LINES = 12
const MAX_BYLINES = 2
const MAX_DATE_LINE_LENGTH = 45
const SAYS_NOW = /\b(?:this session|as of)\b/i

/** When the file says that it was written. Dates of other things are left alone. */
export function dateOf(facts: Fact[], zones: Zone[], warnings: string[]): StatedTime | null {
  const newest = (items: Item[]): StatedTime | null =>
    newestOf(items.map(({ text, line }) => readDate(text, line, warnings)))
  const values = (wanted: Fact[]): Item[] =>
    wanted.map(({ value, line }) => ({ text: value, line }))
  const headings = (wanted: Zone[]): Item[] =>
    wanted
      .map(({ part }) => ({ text: part.heading, line: part.line }))
      .filter(({ text }) => !mentions(text, 'notCurrent'))

  const dates = facts.filter(({ role }) => role === 'date' || role === 'updated')
  const intros = zones.filter(({ role }) => role === 'intro')
  const sections = zones.filter(({ role }) => role !== 'intro')
  const opening = intros.flatMap(({ part }) => linesOf(part)).slice(0, MAX_OPENING_LINES)
  const lastLines = zones.slice(-1).flatMap(({ part }) => linesOf(part).slice(-3))
  return (
    newest([
      ...values(dates.filter(({ zone }) => zone === 'intro')),
      ...headings(intros),
      ...opening.flatMap(datedPhrase),
    ]) ??
    newest(values(dates.filter(({ isInHeader }) => isInHeader))) ??
    newest(lastLines.flatMap(datedPhrase)) ??
    newest(
      headings(
        zones.filter(({ role }) =>
          ['state', 'stateAndNext', 'summary', 'done', 'next'].includes(role),
        ),
      ),
    ) ??
    newest(values(dates.filter(({ role }) => role === 'updated'))) ??
    newest(
      opening.filter(
        ({ text }) =>
          plain(text).length <= MAX_DATE_LINE_LENGTH &&
          !mentions(text, 'notCurrent') &&
          !/[/_`]20|\.md/.test(text),
      ),
    ) ??
    newest(opening.slice(0, MAX_BYLINES).flatMap(dateInByline)) ??
    // Whatever the first section is called, a date in its brackets says when that was so.
    newest(headings(sections.slice(0, 1)).filter(({ text }) => /[(（]20\d\d/.test(text))) ??
    newest(headings(sections).filter(({ text }) => SAYS_NOW.test(text)))
  )
}

/** Right under the title: "**Left by:** Claude, on 2026-04-05", "Written late on 2026-04-05". */
export function dateInByline({ text, line }: Item): Item[] {
  const isByline = /^\*\*[^*]+\*\*/.test(text) || labelRole(wordsOf(text)[0] ?? '') === 'date'
  const date =
    (isByline ? /(?<![\w/`-])20\d\d-\d\d-\d\d(?![\w/-])/.exec(text)?.[0] : undefined) ??
    /^(.{6,24}) [—–·|] /.exec(text)?.[1]
  return date && !mentions(text, 'notCurrent') ? [{ text: date, line }] : []
}

/** The rest of a sentence after "Last updated", "as of" or "written on", with or without a colon. */
export function datedPhrase({ text, line }: Item): Item[] {
  return plain(text)
    .split(/[.。;；|·/] |[。；(（]/)
    .flatMap((sentence) => {
      const digit = sentence.search(/\d/)
      if (digit === -1) return []
      const before = wordsOf(sentence.slice(0, digit))
      const isAnnounced = phrasesIn(before).some(
        ({ name, start, end }) =>
          before.length - end <= 2 &&
          (name === 'updated' ||
            name === 'handoff' ||
            (/^(?:date|state)$/.test(name) && start <= 1)),
      )
      // Japanese and Korean put the word after the date.
      const isClosed = labelRole(/\D{0,8}$/.exec(sentence)?.[0] ?? '') === 'updated'
      const isOtherDate =
        mentions(sentence.slice(0, digit), 'notCurrent') ||
        /\S[/_-]$/.test(sentence.slice(0, digit))
      return (isAnnounced || isClosed) && !isOtherDate
        ? [{ text: sentence.slice(Math.max(digit - 12, 0), digit + 45), line }]
        : []
    })
}
