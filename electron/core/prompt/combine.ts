// Adds to a prompt's material what holds for the whole project.
import type { PromptMaterial } from '../../../shared/models/prompt'
import { section } from './phrases'
import { oneLine } from './quote'
import { RULES_SECTION } from './session/entries'
import { ruleEntries } from './session/said'

/** What an older handoff still has to say once a session has gone on from it. Its steps may be done. */
const LASTING_SECTIONS = ['failedApproaches', 'cautions']

/** A session's material, with the lessons of the handoff that came before it. */
export function withOlderHandoff(
  session: PromptMaterial,
  handoff: PromptMaterial,
  shownPath: string,
): PromptMaterial {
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

/** A handoff's material, with the rules that the user confirmed for its project. */
export function withProjectRules(
  material: PromptMaterial,
  rules: readonly string[],
): PromptMaterial {
  return {
    ...material,
    sections: material.sections.toSpliced(1, 0, RULES_SECTION),
    items: [...material.items, ...ruleEntries([], rules)],
  }
}
