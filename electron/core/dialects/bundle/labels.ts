/** The layout has no sections for these lists, so each of their items opens with a label. */
export const LABELS = {
  partial: 'In progress',
  notDone: 'Not started',
  questions: 'Open question',
  failedApproaches: 'Failed approach',
} as const

/** The origin's reader drops a decision with an empty field. */
export const NOT_RECORDED = 'Not recorded'
