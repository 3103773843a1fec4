import { setImmediate } from 'node:timers/promises'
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

/** The session asked for last, so that following a live one reads only what it has added. */
const latestScans = new WeakMap<Context['mirror'], Scan>()

/** The stretches of a session's own conversation that the user took back, in order. */
export async function rewoundStretches(context: Context, session: SessionRow): Promise<Rewound[]> {
  const source = openTranscript(context, session)
  if (!source) return []
  const latest = latestScans.get(context.mirror)
  // A file that was cut or replaced has a new id.
  const scan = latest?.fileId === session.id ? latest : startScan(session)
  latestScans.set(context.mirror, scan)
  try {
    for (let next; (next = readSlice(source, scan.position, scan.reader));) {
      scan.position = next
      await setImmediate()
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
