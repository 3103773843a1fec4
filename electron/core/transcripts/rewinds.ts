import type { Entry } from './events'

/**
 * Finds rewinds: two typed prompts that follow the same message. Walking back from the last
 * record would not do, since parallel tool results fork the chain of parents too.
 */
export class Rewinds {
  /** For each record, the nearest one at or above it that has an event. */
  private readonly messageAbove = new Map<string, string | null>()
  /** For each message, the `seq` of the prompt that follows it. */
  private readonly promptAfter = new Map<string | null, number>()
  private hasLinks = false

  noteEntry({ uuid, parentUuid, events }: Entry): void {
    if (uuid === null) return
    this.hasLinks ||= parentUuid !== null
    this.messageAbove.set(uuid, events.length > 0 ? uuid : this.resolve(parentUuid))
  }

  /** The `seq` of the earlier prompt that this one takes the place of. */
  replacedBy({ uuid, parentUuid }: Entry, seq: number): number | null {
    if (uuid === null) return null
    const parent = this.resolve(parentUuid)
    const earlier = this.promptAfter.get(parent) ?? null
    this.promptAfter.set(parent, seq)
    return this.hasLinks ? earlier : null
  }

  private resolve(uuid: string | null): string | null {
    const above = uuid === null ? null : this.messageAbove.get(uuid)
    return above === undefined ? uuid : above
  }
}
