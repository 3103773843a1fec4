// A copy's name says what it is a copy of, and its records say whose session that is.
import { statSync } from 'node:fs'
import path from 'node:path'
import { AGENT_NAMES } from '../../../shared/agents'
import { withSource } from '../system/byte-source'
import { filesBelow, statOrNull } from '../system/files'
import { unpackZstd } from '../system/zstd'
import { formatOf } from '../transcripts'
import type { FileIdentity } from '../transcripts/format'
import { type LineVisitor, type Position, readSlice, START } from '../transcripts/lines'
import { checkCopy, isSuspect } from './check-copy'
import {
  allCopies,
  type Copy,
  copyById,
  type Original,
  REMAINS_SUFFIX,
  storedFileOf,
} from './copies'
import { addEmptyCopy, rootFolderName } from './keep-copy'
import type { Archive } from './open'
import { openCopy } from './read-copy'
import { forgetMarks } from './record-kinds'

const STORED_PATH = /^([a-z]+)(-[\da-f]{8})\/(.+)\.(\d+)\.gz$/
const MAX_OPENING_BYTES = 8 * 1024 * 1024

/**
 * Lists again the copies that the database has lost, in whole or in part. `roots` are the agents'
 * folders, of which a copy's name has only a hash.
 */
export async function adoptCopies(archive: Archive, roots: string[], nowMs: number): Promise<void> {
  const listed = allCopies(archive)
  const known = new Set(listed.map(({ storedPath }) => storedPath))
  const allRoots = [...new Set([...roots, ...listed.map(({ root }) => root)])]
  await archive.write(() => {
    for (const storedPath of filesBelow(archive.copiesDir)) {
      const named = known.has(storedPath) ? null : readName(archive, storedPath, allRoots)
      if (!named) continue
      const keptMs = Math.floor(statSync(storedFileOf(archive, { storedPath })).mtimeMs)
      addEmptyCopy(archive, { ...named, storedPath, keptMs, checkedMs: 0 })
    }
  })
  const sql = 'SELECT copyId, sum(storedLength) AS bytes FROM blocks GROUP BY copyId'
  const listedBytes = new Map(
    archive.all<{ copyId: number; bytes: number }>(sql).map(({ copyId, bytes }) => [copyId, bytes]),
  )
  for (const copy of allCopies(archive)) {
    const fileBytes = statOrNull(storedFileOf(archive, copy))?.size ?? 0
    if (fileBytes > (listedBytes.get(copy.id) ?? 0) && isSuspect(archive, copy))
      await checkCopy(archive, copy, nowMs)
  }
  await findOwners(archive)
}

/** With no session yet. A root that is not known here keeps the name of its folder of copies. */
function readName(
  archive: Archive,
  storedPath: string,
  roots: string[],
): (Original & Pick<Copy, 'generation'>) | null {
  const [, name, hash = '', relativePath = '', generation] = STORED_PATH.exec(storedPath) ?? []
  const agent = AGENT_NAMES.find((one) => one === name)
  if (!agent) return null
  const root = roots.find((one) => rootFolderName({ agent, root: one }) === agent + hash)
  const isRemains =
    relativePath.endsWith(REMAINS_SUFFIX) && identify({ agent, relativePath }) !== null
  return {
    agent,
    root: root ?? path.join(archive.copiesDir, agent + hash),
    relativePath,
    generation: Number(generation),
    role: isRemains ? 'remains' : (identify({ agent, relativePath })?.role ?? 'companion'),
    sessionId: '',
    cwd: null,
  }
}

const identify = ({
  agent,
  relativePath,
}: Pick<Original, 'agent' | 'relativePath'>): FileIdentity | null =>
  formatOf(agent).identify(
    relativePath.endsWith(REMAINS_SUFFIX)
      ? relativePath.slice(0, -REMAINS_SUFFIX.length)
      : relativePath,
  )

async function findOwners(archive: Archive): Promise<void> {
  const unowned = allCopies(archive).filter(({ sessionId }) => sessionId === '')
  if (unowned.length === 0) return
  const read = unowned
    .filter(({ role }) => role !== 'companion')
    .map((copy) => readOwner(archive, copy))
  const folders = new Map([...forgetMarks.all(archive)].map(([id, { cwd }]) => [id, cwd]))
  // A session's own transcript goes last, so that its folder holds for all of its files.
  const owned = [...allCopies(archive), ...read].sort(
    (a, b) => Number(a.role === 'session') - Number(b.role === 'session'),
  )
  for (const { sessionId, cwd } of owned)
    if (sessionId !== '') folders.set(sessionId, cwd ?? folders.get(sessionId) ?? null)
  const ids = [...folders.keys()]
  const companions = unowned
    .filter(({ role }) => role === 'companion')
    .map((copy) => {
      const parts = copy.relativePath.split('/')
      const sessionId =
        parts.find((part) => folders.has(part)) ?? ids.find((id) => parts.at(-1)?.startsWith(id))
      return { ...copy, sessionId: sessionId ?? '' }
    })
  await archive.write(() => {
    for (const { id, role, sessionId } of [...read, ...companions]) {
      if (sessionId === '' || !copyById(archive, id)) continue
      const sql = 'UPDATE copies SET role = ?, sessionId = ?, cwd = ? WHERE id = ?'
      archive.run(sql, role, sessionId, folders.get(sessionId) ?? null, id)
    }
  })
}

function readOwner(archive: Archive, copy: Copy): Copy {
  const format = formatOf(copy.agent)
  const owner = { ...copy, sessionId: identify(copy)?.sessionId ?? '' }
  const visitor: LineVisitor = {
    isRecord: format.isRecord,
    record(record) {
      const { cwd, sessionId, origin } = format.read(record)
      if (owner.cwd !== null) return
      owner.cwd = cwd
      owner.sessionId ||= sessionId ?? ''
      if (origin?.by !== 'agent') return
      owner.sessionId = origin.sessionId ?? owner.sessionId
      if (owner.role === 'session') owner.role = 'subagent'
    },
  }
  withSource(openCopy(archive, copy), (stored) => {
    const source =
      copy.relativePath.endsWith('.zst') && copy.damagedBytes === 0 ? unpackZstd(stored) : stored
    let position: Position | null = START
    while (position && owner.cwd === null && position.byteOffset < MAX_OPENING_BYTES)
      position = readSlice(source, position, visitor)
  })
  return owner
}
