import type { Outline } from '../../../shared/models/prompt'
import type { Examination } from '../recover/examine'
import { section } from './outline'
import { sessionOutline } from './session'
import { ENDINGS, type Viewpoint } from './session/state'

/** What the handoff's part of the prompt has said already. */
const REPEATED_SECTIONS = ['otherChanges', 'closing']

/** Adds to a handoff's outline a session that came after it and left none. */
export function withLaterSession(
  handoff: Outline,
  examination: Examination,
  viewpoint: Viewpoint,
): Outline {
  const later = sessionOutline(examination, viewpoint)
  const id = (name: string): string => `later-${name}`
  const lead = {
    id: id('lead'),
    section: id('opening'),
    text: `A later session ${ENDINGS[examination.session.ending]} and left no handoff. It may have done some of the above.`,
    priority: 99,
    briefTokens: 50,
  }
  // Of its opening, only what was left running has a place in the conversation.
  const items = later.items.filter(({ section, anchor }) =>
    section === 'opening' ? anchor !== null : !REPEATED_SECTIONS.includes(section),
  )
  return {
    sections: [
      ...handoff.sections,
      section(id('opening'), 'Work went on after the handoff', 'lines', 'note'),
      ...later.sections
        .filter((one) => one.id !== 'opening')
        .map((one) => ({
          ...one,
          id: id(one.id),
          heading: `Later session: ${one.heading?.toLowerCase() ?? ''}`,
        })),
    ],
    items: [
      ...handoff.items,
      lead,
      ...items.map((item) => ({
        ...item,
        id: id(item.id),
        section: id(item.section),
        briefTokens: Math.min(item.briefTokens, item.section === 'goal' ? 60 : Infinity),
      })),
    ],
    readMore: `${handoff.readMore} and ${later.readMore}`,
    sources: [...handoff.sources, ...later.sources],
  }
}
