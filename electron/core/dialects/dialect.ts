import type { DialectId, HandoffContent, Item } from '../../../shared/models/handoff'
import type { HandoffDocument } from './document/model'

/** The fields that a file has. The others stay empty. */
export type Found = Partial<Omit<HandoffContent, 'dialect'>> & { gitWords?: GitWords }

/** Words that may name the branch or the commit. A field that the file labels has none. */
export type GitWords = Record<'branches' | 'commits', GitWord[]>

export interface GitWord {
  name: string
  clues: string[]
}

export interface Dialect {
  id: DialectId
  recognises: (doc: HandoffDocument) => boolean
  /** `companions` are the decoded files of the handoff's companion folder. */
  read: (doc: HandoffDocument, companions: () => HandoffDocument[]) => Found
  /** Statements that fill no field, and are checked in place of `done`. */
  readSettled?: (path: string, text: string) => Item[]
  /** Why a file of this dialect is not itself a handoff. */
  whyNotHandoff?: (doc: HandoffDocument) => string | null
}

export function emptyContent(dialect: DialectId): HandoffContent {
  return {
    dialect,
    title: null,
    writtenAt: null,
    hasTimeOfDay: false,
    branch: null,
    commit: null,
    author: null,
    recipients: [],
    goal: null,
    statedProject: null,
    uncommitted: null,
    readyPrompt: null,
    warnings: [],
    nextSteps: [],
    done: [],
    partial: [],
    notDone: [],
    decisions: [],
    failedApproaches: [],
    questions: [],
    cautions: [],
    files: [],
  }
}
