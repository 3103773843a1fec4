// A status travels as a new file in `.baton/status/`, outside the folders that Egregore reads. No
// file is ever changed, and its name holds a hash of its content, so no two commits can conflict.
import { createHash } from 'node:crypto'
import path from 'node:path'
import { z } from 'zod'
import { BatonError } from '../../../../shared/errors'
import type { Warning } from '../../../../shared/models/basics'
import { TriageStatus } from '../../../../shared/models/team-inbox'
import { namesInMemory, readMemoryBytes } from '../workspace/memory-files'

const STATUS_FOLDER = '.baton/status'

const MAX_STATUS_BYTES = 2 ** 20
/** `<handoff id>.<milliseconds>.<hash>.json` */
const FILE_NAME = /^(.+)\.(\d{1,15})\.[0-9a-f]{12}\.json$/

const StatusContent = z.object({
  /** The handle. */
  by: z.string().max(200),
  status: TriageStatus,
  readDate: z.iso.date().nullable(),
  note: z.string().nullable(),
})
export type Status = z.infer<typeof StatusContent> & { atMs: number }

/** The path is from `memory/`. */
export function statusFile(
  id: string,
  { atMs, ...status }: Status,
): [path: string, content: Buffer] {
  const text = `${JSON.stringify(status, null, 2)}\n`
  const hash = createHash('sha256').update(text).digest('hex').slice(0, 12)
  return [`${STATUS_FOLDER}/${id.slice(0, 7)}/${id}.${atMs}.${hash}.json`, Buffer.from(text)]
}

export interface StatusReader {
  /** Newest first. */
  statuses: (id: string) => Status[]
  /** The time of the newest, or 0. It reads no file. */
  latestMs: (id: string) => number
  /** The files that were asked for and are damaged. */
  warnings: Warning[]
}

/** By path, since no file changes. */
const known = new Map<string, Status>()

/** Lists each month's folder once, when it is first needed. */
export function openStatuses(memory: string): StatusReader {
  const byId = new Map<string, { file: string; atMs: number }[]>()
  const unlisted = new Set(namesInMemory(memory, STATUS_FOLDER))
  const warnings: Warning[] = []

  function filesFor(id: string): { file: string; atMs: number }[] {
    const month = id.slice(0, 7)
    const folder = `${STATUS_FOLDER}/${month}`
    for (const name of unlisted.delete(month) ? namesInMemory(memory, folder).sort() : []) {
      const [, own, atMs] = FILE_NAME.exec(name.normalize('NFC')) ?? []
      if (!own) continue
      byId.set(own, [{ file: `${folder}/${name}`, atMs: Number(atMs) }, ...(byId.get(own) ?? [])])
    }
    return byId.get(id)?.sort((a, b) => b.atMs - a.atMs) ?? []
  }

  function read({ file, atMs }: { file: string; atMs: number }): Status[] {
    const fullPath = path.join(memory, file)
    try {
      const status = known.get(fullPath) ?? { ...readStatusContent(memory, file), atMs }
      known.set(fullPath, status)
      return [status]
    } catch (error) {
      const message = error instanceof BatonError ? error.message : `${file} is not a status.`
      warnings.push({ path: fullPath, message })
      return []
    }
  }

  return {
    statuses: (id) => filesFor(id).flatMap(read),
    latestMs: (id) => filesFor(id)[0]?.atMs ?? 0,
    warnings,
  }
}

const readStatusContent = (memory: string, file: string): z.infer<typeof StatusContent> =>
  StatusContent.parse(JSON.parse(String(readMemoryBytes(memory, file, MAX_STATUS_BYTES))))
