import { asNumber, asText, asTimeMs } from '../../system/json'
import type { ProcessRegistry } from '../format'
import { isAtLeast } from '../version'

/** The earliest versions in which each was observed. */
const FIRST_WITH_REGISTRY = '2.1.150'
const FIRST_WITH_EXIT_MARK = '2.1.358'
/** Editors and the desktop app may do neither. */
const OBSERVED_CLIENTS = ['cli', 'sdk-cli']

export const registry: ProcessRegistry = {
  folder: 'sessions',
  isEntry: (name) => /^\d+\.json$/.test(name),

  read(record) {
    const pid = asNumber(record['pid'])
    const sessionId = asText(record['sessionId'])
    if (pid === null || !Number.isInteger(pid) || pid <= 0 || sessionId === null) return null
    const { status, procStart } = record
    const startTicks = asNumber(procStart)?.toString() ?? asText(procStart)
    return {
      pid,
      sessionId,
      startedAtMs: asTimeMs(record['startedAt']),
      // Other systems put a date here.
      startTicks: startTicks !== null && /^\d+$/.test(startTicks) ? startTicks : null,
      domain: asText(record['pidDomain']),
      status: status === 'busy' || status === 'idle' || status === 'waiting' ? status : null,
      waitingFor: asText(record['waitingFor']),
    }
  },

  habitsOf({ agentVersion, client }) {
    const isObserved = client !== null && OBSERVED_CLIENTS.includes(client)
    return {
      registers: isObserved && isAtLeast(agentVersion, FIRST_WITH_REGISTRY),
      marksExit: isObserved && isAtLeast(agentVersion, FIRST_WITH_EXIT_MARK),
    }
  },

  report: {
    pathOf: (sessionId) => `session_registry/${sessionId}.json`,
    read(record) {
      const { status } = record
      if (status !== 'crashed' && status !== 'ended_clean') return null
      const times = ['ended_at_utc', 'crash_detected_at_utc', 'heartbeat_utc'].flatMap((field) => {
        const time = asText(record[field])
        return asTimeMs(time !== null && /T[\d:.]+$/.test(time) ? `${time}Z` : time) ?? []
      })
      return {
        hasCrashed: status === 'crashed',
        atMs: times.length > 0 ? Math.max(...times) : null,
      }
    },
  },
}
