// The turn log that the dialect's Stop hook keeps, and which outlives the transcript.

export type LoggedEvent =
  | { kind: 'prompt' | 'reply'; text: string }
  /** `input` is JSON, cut after 300 characters. */
  | { kind: 'call'; tool: string; input: string }

export interface LoggedTurn {
  atMs: number | null
  events: LoggedEvent[]
}

const TURN = /^## Turn at (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d) UTC/
const LABEL = /^\*\*(User|Assistant|Tool calls|Tool result)(?::\*\*|\*\* \([^)]*\):) ?(.*)$/s
const CALL = /^- `([^`]+)` — (.*)$/s

/** Tool results are left out. */
export function readTurnLog(text: string): LoggedTurn[] {
  const turns: LoggedTurn[] = []
  let label = ''
  let said = { text: '' }
  let isInResult = false
  for (const line of text.split('\n')) {
    const [, day, time] = TURN.exec(line) ?? []
    if (day !== undefined) {
      turns.push({ atMs: Date.parse(`${day}T${time ?? ''}Z`) || null, events: [] })
      label = ''
      isInResult = false
      continue
    }
    const events = turns.at(-1)?.events ?? []
    const [, opened, rest = ''] = (isInResult ? null : LABEL.exec(line)) ?? []
    label = opened ?? label
    if (opened === 'User' || opened === 'Assistant') {
      const event: LoggedEvent = { kind: opened === 'User' ? 'prompt' : 'reply', text: rest }
      events.push((said = event))
    } else if (label === 'User' || label === 'Assistant') {
      said.text += `\n${line}`
    } else if (label === 'Tool calls') {
      const [, tool, input = ''] = CALL.exec(line) ?? []
      if (tool !== undefined) events.push({ kind: 'call', tool, input })
    } else if (label === 'Tool result' && line.startsWith('```')) {
      // A result can be cut inside a fence of its own, so the next fence counts as its end.
      isInResult = !isInResult
      if (!isInResult) label = ''
    }
  }
  return turns.map(({ atMs, events }) => ({ atMs, events: events.flatMap(trimmed) }))
}

function trimmed(event: LoggedEvent): LoggedEvent[] {
  if (event.kind === 'call') return [event]
  const text = event.text
    .trim()
    .replace(/(?:^|\n)---$/, '')
    .trim()
  return text === '' ? [] : [{ ...event, text }]
}
