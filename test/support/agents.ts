/** A home with sessions whose processes are real. */
import { mkdirSync, rmSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished } from 'vitest'
import type { CoreOptions } from '../../electron/core'
import { UNUSED_PID, writeRegistryEntry } from '../../electron/core/demo/registry-writer'
import {
  type TranscriptOptions,
  TranscriptWriter,
} from '../../electron/core/demo/transcript-writer'
import { placesUnder } from '../../electron/core/system/places'
import { linuxStartTicks } from '../../electron/core/system/processes'
import type { CoreEvent } from '../../shared/events'
import { openCore } from './core'
import { tempFolder } from './folders'
import { startProcess } from './processes'

export const SOON = { timeout: 60_000 }

export function agentHome() {
  const home = tempFolder()
  const { claudeDir } = placesUnder(home)
  let nextDeadPid = UNUSED_PID

  function session(cwd = path.join(home, 'app'), options: Partial<TranscriptOptions> = {}) {
    mkdirSync(cwd, { recursive: true })
    return new TranscriptWriter({ claudeDir, cwd, ...options })
  }

  function register(writer: TranscriptWriter, pid: number, fields: object) {
    const { sessionId } = writer.flush()
    return writeRegistryEntry(claudeDir, { pid, sessionId, cwd: home, status: 'busy', ...fields })
  }

  return {
    home,
    claudeDir,
    session,
    register,
    /** Leaves what `kill -9` leaves, and returns the registry entry's path. */
    leaveKilled: (writer: TranscriptWriter, status = 'busy') =>
      register(writer, (nextDeadPid += 2), { status }),

    /** Starts a process that holds the session. */
    run(writer: TranscriptWriter, status = 'busy') {
      const started = startProcess(process.execPath, ['-e', 'process.stdin.resume()'], { env: {} })
      onTestFinished(async () => void (await started.stop('SIGKILL')))
      const pid = started.child.pid!
      const fields = { startedAt: Date.now(), procStart: linuxStartTicks(pid) }
      const entry = register(writer, pid, { ...fields, status })
      return {
        entry,
        setStatus: (change: object) => register(writer, pid, { ...fields, ...change }),
        kill: () => started.stop('SIGKILL'),
        quit() {
          writer.exit().flush()
          rmSync(entry)
          return started.stop()
        },
      }
    },

    openCore(options: Partial<CoreOptions> = {}) {
      const core = openCore(home, Date.now, options)
      const events: CoreEvent[] = []
      core.subscribe((event) => events.push(event))
      onTestFinished(() => expect(core.logged).toEqual([]))
      const get = async ({ sessionId }: TranscriptWriter) =>
        (await core.call('sessions.list', {})).find(({ id }) => id === sessionId)
      return {
        ...core,
        get,
        eventsOf: (type: CoreEvent['type']) => events.filter((event) => event.type === type),
        /** Looks at the disk first, as a command does. */
        async look(writer: TranscriptWriter) {
          await core.call('mirror.refresh', {})
          return (await get(writer))!
        },
        async needingRecovery() {
          await core.call('mirror.refresh', {})
          const sessions = await core.call('sessions.list', { needsRecovery: true })
          return sessions.map(({ id }) => id).sort()
        },
      }
    },
  }
}
