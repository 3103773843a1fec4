import { existsSync } from 'node:fs'
import path from 'node:path'
import { withdrawnRoots } from '../archive/record-kinds'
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

/** Tells the transcripts that lie in a folder which the user has removed. A deleted one's copy stays in sight. */
export function findWithdrawn(context: Context): (file: string) => boolean {
  const watched = transcriptRoots(context).map(({ root }) => root)
  const starts = withdrawnRoots
    .keys(context.archive)
    .map((root) => path.resolve(context.places.home, root))
    .flatMap((root) => (watched.includes(root) ? [] : root + path.sep))
  return (file) => starts.some((start) => file.startsWith(start)) && existsSync(file)
}
