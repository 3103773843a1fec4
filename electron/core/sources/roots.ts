import path from 'node:path'
import type { Context } from '../context'
import { FORMATS } from '../transcripts'
import type { TranscriptFormat } from '../transcripts/format'

/** One config folder of one agent. */
export interface Root {
  format: TranscriptFormat
  root: string
}

export function transcriptRoots({ places, settings }: Context): Root[] {
  return FORMATS.flatMap((format) => {
    const roots = format.rootsIn(places, settings).map((root) => path.resolve(places.home, root))
    return [...new Set(roots)].map((root) => ({ format, root }))
  })
}
