import { AGENTS } from '../../../shared/agents'
import { formatCount, formatNumber } from '../../../shared/format/amount'
import type { Check } from '../../../shared/models/doctor'
import type { Context } from '../context'
import { unknownRecordTypes } from '../db/files'

const MOST_NAMED = 20

/** Names the record types that Baton skipped without knowing them, so that a new format is seen. */
export function formatFinding({ mirror }: Context): Pick<Check, 'status' | 'detail'> {
  const types = unknownRecordTypes(mirror)
  if (types.length === 0) return { status: 'ok', detail: 'Baton knows every type of record.' }
  const named = types.slice(0, MOST_NAMED).map(({ agent, type, count, version }) => {
    const writer = `${AGENTS[agent].product} ${version ?? 'of unknown version'}`
    return `${type} (${formatNumber(count)}, ${writer})`
  })
  const more = types.length > MOST_NAMED ? ', and more' : ''
  const skipped = `Baton skipped records of ${formatCount(types.length, 'unknown type')}`
  return { status: 'warning', detail: `${skipped}: ${named.join(', ')}${more}.` }
}
