/** What a heading or label announces. */
export type Role =
  // Work to come, from the plainest statement of the next step to the vaguest.
  | 'next'
  | 'nextSession'
  | 'remaining'
  | 'resume'
  | 'prompt'
  // Lists that the model has too.
  | 'done'
  | 'partial'
  | 'notDone'
  | 'decisions'
  | 'failedApproaches'
  | 'questions'
  | 'cautions'
  | 'files'
  // Where a goal may stand, best first.
  | 'goal'
  | 'summary'
  | 'context'
  // How things stand: work of mixed status, and facts about the workspace.
  | 'state'
  | 'uncommitted'
  // Single values. `head` is the current commit, while `commit` may be any.
  | 'date'
  | 'updated'
  | 'branch'
  | 'head'
  | 'commit'
  | 'author'
  | 'recipient'
  | 'project'
  // An earlier handoff, kept below the current one.
  | 'archive'
  // Headings that hold a word of another role without meaning it: "Definition of done".
  | 'other'
  // Headings that say nothing of what is under them, but can be told from a sentence.
  | 'section'

/** The labels of a header's fields. */
export const SINGLE_VALUE_ROLES: readonly Role[] = [
  'date',
  'updated',
  'branch',
  'head',
  'commit',
  'author',
  'recipient',
  'project',
  'uncommitted',
]

/** Words that are looked for inside sentences. */
export type WordList =
  /** Words that leave a heading's meaning as it is: "Key decisions", "Immediate next steps". */
  | 'filler'
  | 'handoff'
  /** What an empty section says. */
  | 'nothing'
  | 'clean'
  /** Labels that describe a task instead of stating one. */
  | 'attribute'
  /** Marks a sentence that is about the file or the list, and not about the work. */
  | 'aboutTheFile'
  | 'aboutTheList'
  /** Marks a branch or date that is not the current one. */
  | 'notCurrent'
  /** Marks the heading of steps that come first, or that can wait. */
  | 'pressing'
  | 'distant'

/**
 * Phrases with commas between them. Case, accents and punctuation do not count. A role's phrase
 * matches anywhere in a heading, with `^` only at its start, and with `=` only as all of it.
 * A `*` stands for any one word.
 */
export type Vocabulary = Partial<Record<Role | WordList, string>>
