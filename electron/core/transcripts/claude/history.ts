import { asObject, asText, asTimeMs } from '../../system/json'
import type { TranscriptFormat } from '../format'

const PASTE_MARK = /\[Pasted text #(\d+)[^\]\n]{0,40}\]/g

/** A shell escape, or a command with no words of the person's own. */
const NOT_A_PROMPT = /^(!|\/[\w:-]+\s*$|\/(model|resume|rename|config|effort|theme)\s)/

export const history: TranscriptFormat['history'] = {
  relativePath: 'history.jsonl',

  read(record, readFile) {
    const typed = asText(record['display'])
    const cwd = asText(record['project'])
    const atMs = asTimeMs(record['timestamp'])
    if (typed === null || cwd === null || atMs === null || NOT_A_PROMPT.test(typed)) return null
    const text = typed.replace(PASTE_MARK, (mark, number: string) => {
      const paste = asObject(asObject(record['pastedContents'])[number])
      const hash = asText(paste['contentHash'])
      const stored =
        hash !== null && /^\w+$/.test(hash) ? readFile(`paste-cache/${hash}.txt`) : null
      return asText(paste['content']) ?? stored ?? mark
    })
    return { sessionId: asText(record['sessionId']), cwd, atMs, text }
  },

  toRecord: ({ cwd, atMs, text }) => ({
    type: 'user',
    cwd,
    timestamp: new Date(atMs).toISOString(),
    message: { role: 'user', content: text },
  }),
}
