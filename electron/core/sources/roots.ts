import path from 'node:path'
import type { Context } from '../context'
import { FORMATS } from '../transcripts'
import type { TranscriptFormat } from '../transcripts/format'

/** One config folder of one agent. */
export interface Root {
  format: TranscriptFormat
  root: string
}

/** Where each root keeps its current transcripts. */
export const mainTranscriptFolders = (context: Context): string[] =>
  transcriptRoots(context).map(({ root, format }) => path.join(root, format.transcriptsFolders[0]))

/** Each agent's usual folder comes before its others. */
export function transcriptRoots({ places, settings }: Context): Root[] {
  return FORMATS.flatMap((format) => {
    const given = [places.agentDirs[format.agent], ...settings[`${format.agent}Folders`]]
    const hosted = format.hostedRoots?.(places.appDataDir) ?? []
    const roots = [...given.map((root) => path.resolve(places.home, root)), ...hosted]
    return [...new Set(roots)].map((root) => ({ format, root }))
  })
}
