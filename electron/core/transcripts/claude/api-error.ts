import { asNumber, asObject, asText, asTimeMs, type JsonObject } from '../../system/json'
import type { ErrorCause, TranscriptEvent } from '../events'

const CONTEXT_FULL = /^(API Error: 400 .{0,100})?(prompt|input) is too long|^context limit reached/i
/** The server's own words, such as a passing throttle, are quoted after this. */
const FROM_SERVER = /^API Error/i
const NAMES_A_LIMIT = /\blimits?\b|\bresets\b|\bout of .{0,30}(usage|credits)\b/i
const OTHER_LIMIT = /\bnot your\b|\btemporar|\b(rate|size|token|page) limit/i
/** As in "Claude AI usage limit reached|1749924000". */
const SECONDS_IN_TEXT = /\|(\d{10})$/

export function readApiError(record: JsonObject, text: string): TranscriptEvent {
  const resetsAtSeconds =
    asNumber(asObject(record['quotaLimits'])['resetsAt']) ?? Number(SECONDS_IN_TEXT.exec(text)?.[1])
  return {
    kind: 'error',
    cause: errorCause(asText(record['apiError']), text),
    text,
    resetsAtMs: resetsAtSeconds ? asTimeMs(resetsAtSeconds * 1000) : null,
  }
}

/** Older versions give no code. They word a limit of the subscription themselves. */
function errorCause(code: string | null, text: string): ErrorCause {
  if (code === 'usage_limit_reached') return 'usage-limit'
  if (code === 'prompt_too_long' || CONTEXT_FULL.test(text)) return 'context-full'
  const isUsage = !FROM_SERVER.test(text) && NAMES_A_LIMIT.test(text) && !OTHER_LIMIT.test(text)
  return isUsage ? 'usage-limit' : 'api-error'
}
