// Adds to an outline what holds for the whole project.
import type { Outline } from '../../../shared/models/prompt'
import { section } from './outline'
import { oneLine } from './quote'
import { RULES_SECTION } from './session/entries'
import { ruleEntries } from './session/said'

/** What an older handoff still has to say once a session has gone on from it. Its steps may be done. */
const LASTING_SECTIONS = ['failedApproaches', 'cautions']

/** A session's outline, with the lessons of the handoff that came before it. */
export function withOlderHandoff(session: Outline, handoff: Outline, shownPath: string): Outline {
  const note = `An older handoff, ${oneLine(shownPath)}, was written before this session ended. Its next steps may be done.`
  const lessons = handoff.items.filter((item) => LASTING_SECTIONS.includes(item.section))
  return {
    sections: [
      ...session.sections,
      section('older', null, 'lines', 'note'),
      ...handoff.sections
        .filter(({ id }) => LASTING_SECTIONS.includes(id))
        .map((one) => ({
          ...one,
          heading: `From that handoff: ${one.heading?.toLowerCase() ?? ''}`,
        })),
    ],
    items: [
      ...session.items,
      { id: 'older', section: 'older', text: note, priority: 90, briefTokens: 80 },
      ...lessons,
    ],
    readMore: session.readMore,
    sources: [...session.sources, ...handoff.sources],
  }
}

/** A handoff's outline, with the rules that the user confirmed for its project. */
export function withProjectRules(outline: Outline, rules: readonly string[]): Outline {
  return {
    ...outline,
    sections: outline.sections.toSpliced(1, 0, RULES_SECTION),
    items: [...outline.items, ...ruleEntries([], rules)],
  }
}
