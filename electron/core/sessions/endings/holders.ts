// The processes of agents that keep no registry, by the locks and transcripts that they hold.
import { existsSync, statSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../../shared/errors'
import type { Context } from '../../context'
import type { KnownSession } from '../../db/sessions'
import { transcriptRoots } from '../../sources/roots'
import { realPathOrNull } from '../../system/canonical-path'
import { lockHolder, UNKNOWN_PID } from '../../system/file-locks'
import { namesIn, relativeInside } from '../../system/files'
import { filesOpenIn, type OpenFile } from '../../system/open-files'
import { linuxStartTicks } from '../../system/processes'
import { formatOf } from '../../transcripts'
import type { Registration, WriterLocks } from '../../transcripts/format'
import { readObject } from './registries'

export interface Holders {
  /** Also those whose process was killed, and left its lock behind. */
  entries: Registration[]
  /** The entries whose lock is held now. */
  locked: Registration[]
}

const NOTHING_SAID = { domain: null, status: null, waitingFor: null }

export async function findHolders(context: Context): Promise<Holders> {
  const holders = new Map<string, Registration>()
  const locked: Registration[] = []
  for (const { format, root } of transcriptRoots(context)) {
    const realRoot = format.holderName === undefined ? null : realPathOrNull(root)
    if (realRoot === null) continue
    const openFiles = await filesOpenIn(format.holderName ?? '')
    for (const { pid, path: file } of openFiles) {
      const sessionId = format.identify(relativeInside(realRoot, file) ?? '')?.sessionId
      if (!sessionId) continue
      const claim = { pid, startTicks: linuxStartTicks(pid), startedAtMs: null }
      holders.set(sessionId, { ...claim, ...NOTHING_SAID, sessionId, holdsFile: true })
    }
    for (const { entry, isHeld } of readLocks(realRoot, format.writerLocks, openFiles)) {
      // A version that takes no locks can hold a transcript whose lock is stale.
      if (isHeld || !holders.has(entry.sessionId)) holders.set(entry.sessionId, entry)
      if (isHeld) locked.push(entry)
    }
  }
  return { entries: [...holders.values()], locked }
}

function readLocks(
  root: string,
  locks: WriterLocks | undefined,
  openFiles: OpenFile[],
): { entry: Registration; isHeld: boolean }[] {
  if (!locks) return []
  const folder = path.join(root, locks.folder)
  return (tryOrNull(() => namesIn(folder)) ?? []).flatMap((name) => {
    const file = path.join(folder, name)
    const sessionId = locks.readSessionId(name)
    const stats = tryOrNull(() => statSync(file, { bigint: true }))
    if (sessionId === null || !stats?.isFile()) return []
    const pid = openFiles.find((open) => open.path === file)?.pid ?? lockHolder(file, stats.ino)
    // It ended in order during this look.
    if (pid === null && !existsSync(file)) return []
    const claim = { pid: pid ?? UNKNOWN_PID, startTicks: null, startedAtMs: Number(stats.mtimeMs) }
    const entry = { ...claim, ...NOTHING_SAID, sessionId, holdsLock: true }
    return { entry, isHeld: pid !== null }
  })
}

/** Whether this is the agent's background process, to which any terminal can connect. */
export function isDaemon({ agent, root }: KnownSession, pid: number): boolean {
  const daemon = formatOf(agent).writerLocks?.daemon
  return daemon?.readPid(readObject(path.join(root, daemon.relativePath))) === pid
}
