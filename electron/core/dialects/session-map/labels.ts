/** State is free text. Baton opens each of its lines with a label, so that it reads back exactly. */
export const LABELS = {
  goal: 'Goal',
  open: 'Open',
  question: 'Question',
  decision: 'Decided',
  memory: 'Kept in memory',
} as const

/** Opens the line that records the check of skills, which is its own source. */
export const SKILL_DRIFT = 'Skill drift'
