// What a transcript and its copy both lack is listed in a file of JSON lines, kept like any copy.
import { z } from 'zod'
import { withSource } from '../system/byte-source'
import { parseObject } from '../system/json'
import { SavedProse } from '../transcripts/saved-prose'
import { latestCopy, type OriginalPlace, REMAINS_SUFFIX } from './copies'
import type { Archive } from './open'
import { openCopy } from './read-copy'

/** `at` is where it belongs in the transcript. */
const place = { at: z.number(), byteOffset: z.number(), byteLength: z.number() }

const Remnant = z.union([
  /** A message that only the mirror had, and where its record was. */
  z.object({ ...place, savedProse: SavedProse }),
  /** A line that a crash tore, with its CRC. The copy of this size and CRC has all from there on. */
  z.object({ ...place, crc: z.number(), copy: z.object({ size: z.number(), crc: z.number() }) }),
])
export type Remnant = z.infer<typeof Remnant>

export const remainsPlace = ({ root, relativePath }: OriginalPlace): OriginalPlace => ({
  root,
  relativePath: relativePath + REMAINS_SUFFIX,
})

export function readRemains(archive: Archive, transcript: OriginalPlace): Remnant[] {
  const copy = latestCopy(archive, remainsPlace(transcript))
  if (!copy) return []
  const text = withSource(openCopy(archive, copy), ({ read, size }) => read(0, size).toString())
  return text.split(/[\n\0]+/).flatMap((line) => Remnant.safeParse(parseObject(line)).data ?? [])
}
