import type { Entry } from './events'
import type { Message } from './messages'

/**
 * Finds rewinds in one transcript: a record that says so, or two typed prompts that follow the same
 * message. Walking back from the last record would not do, since parallel tool results fork the
 * chain of parents too.
 */
export class Rewinds {
  /** Whether the latest prompt was typed while the agent worked. Such a one replaces none. */
  isMidTurn = false

  /** For each record, the nearest one at or above it that has an event. */
  private readonly messageAbove = new Map<string, string | null>()
  /** For each message, the `seq` of the prompt that follows it. */
  private readonly promptAfter = new Map<string | null, number>()
  /** The `seq` of each prompt that still stands. */
  private standing: number[] = []
  /** Null outside a turn whose start was marked. */
  private promptsInTurn: number | null = null
  private hasLinks = false

  noteEntry({ uuid, parentUuid, events }: Entry): void {
    if (uuid === null) return
    this.hasLinks ||= parentUuid !== null
    this.messageAbove.set(uuid, events.length > 0 ? uuid : this.resolve(parentUuid))
  }

  /** Takes every message. For one that rewinds, gives the `seq` of the first prompt taken back. */
  noteMessage({ seq, entry, event }: Message): number | null {
    if (event.kind === 'turn-start') this.promptsInTurn = 0
    if (event.kind === 'turn-end') this.promptsInTurn = null
    if (event.kind === 'rewind') return this.takeBack(this.standing.slice(-event.promptCount)[0])
    if (event.kind !== 'prompt' || event.answers) return null
    this.isMidTurn = ['queued', 'absorbed'].includes(event.delivery) || !!this.promptsInTurn
    if (this.promptsInTurn !== null) this.promptsInTurn++
    const from = this.isMidTurn ? null : this.takeBack(this.replacedBy(entry, seq))
    if (!entry.isSubagent) this.standing.push(seq)
    return from
  }

  private takeBack(from: number | undefined): number | null {
    if (from === undefined || !this.standing.includes(from)) return null
    this.standing = this.standing.filter((seq) => seq < from)
    return from
  }

  private replacedBy({ uuid, parentUuid, isSubagent }: Entry, seq: number): number | undefined {
    if (uuid === null || isSubagent) return undefined
    const parent = this.resolve(parentUuid)
    const earlier = this.promptAfter.get(parent)
    this.promptAfter.set(parent, seq)
    return this.hasLinks ? earlier : undefined
  }

  private resolve(uuid: string | null): string | null {
    const above = uuid === null ? null : this.messageAbove.get(uuid)
    return above === undefined ? uuid : above
  }
}
