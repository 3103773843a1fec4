// What the rest of Baton needs to know about a dialect. Hooks load this file, so it imports no parser.
import { DialectId } from '../../../shared/models/handoff'
import { notesTraits } from './notes/traits'
import { sessionMapTraits } from './session-map/traits'
import { teamTraits } from './team/names'

export interface Traits {
  /** A sentence that has to go with whatever is quoted from such a handoff. */
  caveat?: string
  /** The file's own time counts, whatever date its text states. */
  isDatedByFile?: boolean
  /** The handoffs of all worktrees lie in the main one, each under the name of its branch. */
  fileNameForBranch?: (branch: string | null) => string
  /** It is kept in a team's repository, and is about another. */
  isAboutOtherRepository?: boolean
  /** A hook writes the file, and leaves a placeholder that the agent should replace. */
  placeholder?: { isIn: (text: string) => boolean; writerIn: (text: string) => string | null }
  /** Every line must name a commit, a task or a file, unless this says that it is its own source. */
  isOwnSource?: (line: string) => boolean
}

export const TRAITS: Record<DialectId, Traits> = {
  digest: {},
  notes: notesTraits,
  team: teamTraits,
  bundle: {},
  'session-map': sessionMapTraits,
  freeform: {},
}

export const dialectsWith = (trait: keyof Traits): DialectId[] =>
  DialectId.options.filter((id) => TRAITS[id][trait])
