import type { Rewound } from './models/conversation'

/** The stretch that holds an item, if the user took it back. */
export const rewoundAround = (stretches: readonly Rewound[], seq: number): Rewound | undefined =>
  stretches.find(({ fromSeq, beforeSeq }) => fromSeq <= seq && seq < beforeSeq)
