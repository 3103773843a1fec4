import { asNumber } from '../../system/json'
import type { WriterLocks } from '../format'
import { isAtLeast } from '../version'

/** The earliest version in which they are known. */
const FIRST_WITH_LOCKS = '0.164.0'

export const writerLocks: WriterLocks = {
  folder: 'thread-writer-locks',
  readSessionId: (fileName) => /^([^.]+)\.lock$/.exec(fileName)?.[1] ?? null,
  habitsOf: ({ agentVersion }) => ({
    registers: isAtLeast(agentVersion, FIRST_WITH_LOCKS),
    marksExit: false,
    hasOneExitReason: true,
  }),
  daemon: {
    relativePath: 'app-server-daemon/daemon.pid',
    readPid: (record) => asNumber(record['pid']),
  },
}
