import { setImmediate } from 'node:timers/promises'
import QuickLRU from 'quick-lru'
import type { Rewound } from '../../../shared/models/conversation'
import type { Context } from '../context'
import type { SessionRow } from '../db/sessions'
import { openTranscript } from '../sources/open-transcript'
import { formatOf } from '../transcripts'
import { type LineVisitor, type Position, readSlice, START } from '../transcripts/lines'
import { messageReader, newReading } from '../transcripts/messages'
import { Rewinds } from '../transcripts/rewinds'

interface Scan {
  fileId: number
  position: Position
  reader: LineVisitor
  stretches: Rewound[]
}

interface Memory {
  /** Of the session asked for last, so that following a live one reads only what it has added. */
  latestScan?: Scan
  /** Also those under way, so that coming back to a long session does not read it again. */
  answers: QuickLRU<string, Promise<Rewound[]>>
}

/** Small, since the conversation's first page is read in between. */
const SLICE_BYTES = 128 * 1024

const memories = new WeakMap<Context['mirror'], Memory>()

/** The stretches of a session's own conversation that the user took back, in order. */
export function rewoundStretches(context: Context, session: SessionRow): Promise<Rewound[]> {
  const memory: Memory = memories.get(context.mirror) ?? { answers: new QuickLRU({ maxSize: 200 }) }
  memories.set(context.mirror, memory)
  // A file that was cut or replaced has a new id.
  const key = `${session.id} ${session.nextSeq}`
  const known = memory.answers.get(key)
  if (known) return known
  if (memory.latestScan?.fileId !== session.id) memory.latestScan = startScan(session)
  const answer = readOn(context, session, memory.latestScan)
  memory.answers.set(key, answer)
  answer.catch(() => memory.answers.delete(key))
  return answer
}

async function readOn(context: Context, session: SessionRow, scan: Scan): Promise<Rewound[]> {
  const source = openTranscript(context, session)
  if (!source) return []
  try {
    for (let next; (next = readSlice(source, scan.position, scan.reader, SLICE_BYTES));) {
      scan.position = next
      await setImmediate()
      context.signal.throwIfAborted()
    }
    return scan.stretches
  } finally {
    source.close()
  }
}

function startScan({ id, agent }: SessionRow): Scan {
  const rewinds = new Rewinds()
  const scan: Scan = {
    fileId: id,
    position: START,
    stretches: [],
    reader: messageReader(formatOf(agent), newReading(), {
      entry: (entry) => rewinds.noteEntry(entry),
      message(message) {
        const fromSeq = rewinds.noteMessage(message)
        if (fromSeq === null) return
        const earlier = scan.stretches.filter((stretch) => stretch.fromSeq < fromSeq)
        scan.stretches = [...earlier, { fromSeq, beforeSeq: message.seq }]
      },
    }),
  }
  return scan
}
