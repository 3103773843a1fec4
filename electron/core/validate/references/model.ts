/** What a sentence says about a thing that it names. */
export interface Stance {
  /**
   * `uses`: relies on it. `adds`, `removes`: by its verb, whether done or still to do.
   * `aside`: names it without relying on it, as in "instead of X".
   */
  intent: 'uses' | 'adds' | 'removes' | 'aside'
  /** The thing is plainly the verb's object, or plainly set aside, so the sentence can be taken at its word. */
  isDirect: boolean
}

/** Counted from 1, both ends included. */
export interface LineRange {
  first: number
  last: number
}

export interface PathName {
  kind: 'path'
  /** With forward slashes. It may be absolute, or only the end of a path. */
  path: string
  lines: LineRange | null
}

export interface SymbolName {
  kind: 'symbol'
  name: string
  /** `Queue` in `Queue.push`. */
  owner: string | null
  /** Written like no ordinary word, so any mention in code is a mention of it. */
  isDistinct: boolean
}

export interface CommitName {
  kind: 'commit'
  sha: string
}

export interface BranchName {
  kind: 'branch'
  name: string
}

export interface ScriptName {
  kind: 'script'
  runner: 'package' | 'make' | 'just'
  name: string
}

export type Name = PathName | SymbolName | CommitName | BranchName | ScriptName

/**
 * Something that an item may be naming. One word can give several, such as a path and a branch,
 * and the repository decides which of them is real.
 */
export type Reference<Named extends Name = Name> = Named &
  Stance & {
    /** As the handoff spells it. */
    written: string
    /** Set in backticks. */
    isCode: boolean
    /** The sentence says what it is: "commit X", "the X branch", or for a symbol "X in FILE". */
    isLabelled: boolean
  }
