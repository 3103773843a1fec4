import type { Edit } from '../../../../shared/models/recovery'

export type Judgement = Pick<Edit, 'verdict' | 'detail' | 'commit' | 'isOnDisk' | 'isSuperseded'>

export const judged = (
  verdict: Edit['verdict'],
  detail: string,
  more: Partial<Judgement> = {},
): Judgement => ({
  ...{ verdict, detail, commit: null, isOnDisk: false, isSuperseded: false },
  ...more,
})
