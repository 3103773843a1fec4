import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync } from 'node:fs'
import path from 'node:path'

export interface RolloutOptions {
  /** Codex's config folder, such as `<home>/.codex`. */
  codexDir: string
  cwd: string
  startAtMs?: number
  stepMs?: number
  /** Further fields of the header, such as `source` or `history_mode`. */
  header?: Record<string, unknown>
  /** Goes on from what another rollout has so far: as a fork, or with `isSameThread` after an edited prompt. */
  base?: RolloutWriter['end'] & { isSameThread?: boolean }
}

/** Builds a rollout as Codex writes it, for the sample home and for tests. `flush` saves it. */
export class RolloutWriter {
  readonly sessionId: string
  readonly path: string
  nowMs: number
  private readonly stepMs: number
  private readonly isPaginated: boolean
  private lines: string[] = []
  private callCount = 0
  private readonly rolloutId: string
  private ordinal: number
  private byteCount = 0

  constructor({ codexDir, cwd, startAtMs, stepMs = 1000, header = {}, base }: RolloutOptions) {
    this.nowMs = startAtMs ?? Date.now() - 3_600_000
    this.stepMs = stepMs
    this.isPaginated = header['history_mode'] === 'paginated'
    const clock = this.nowMs.toString(16).padStart(12, '0')
    this.ordinal = base?.ordinal ?? 0
    this.rolloutId = `${clock.slice(0, 8)}-${clock.slice(8)}-7${randomUUID().slice(15)}`
    this.sessionId = base?.isSameThread ? base.sessionId : this.rolloutId
    const ids = [...new Set([this.sessionId, this.rolloutId])].join('_')
    const time = new Date(this.nowMs).toISOString().slice(0, 19)
    const name = `rollout-${time.replaceAll(':', '-')}-${ids}.jsonl`
    this.path = path.join(codexDir, 'sessions', ...time.slice(0, 10).split('-'), name)
    this.record('session_meta', {
      ...{ id: this.sessionId, cwd, originator: 'codex-tui', cli_version: '0.142.2' },
      ...{ source: 'cli', git: { branch: 'main' }, ...header },
      history_base: base && {
        thread_id: base.rolloutId,
        end_ordinal_exclusive: base.ordinal,
        end_byte_offset: base.byteCount,
      },
    })
  }

  /** How far it has come. */
  get end(): { sessionId: string; rolloutId: string; ordinal: number; byteCount: number } {
    const { sessionId, rolloutId, ordinal, byteCount } = this
    return { sessionId, rolloutId, ordinal, byteCount }
  }

  record(type: string, payload: object): this {
    this.nowMs += this.stepMs
    const timestamp = new Date(this.nowMs).toISOString()
    const line = `${JSON.stringify({ timestamp, ordinal: this.ordinal++, type, payload })}\n`
    this.byteCount += Buffer.byteLength(line)
    this.lines.push(line)
    return this
  }

  event(type: string, fields: object = {}): this {
    return this.record('event_msg', { type, ...fields })
  }

  prompt(text: string): this {
    return this.event('task_started').steer(text)
  }

  /** A prompt inside the open turn. */
  steer(text: string): this {
    this.message('user', text)
    if (!this.isPaginated) return this.event('user_message', { message: text, images: [] })
    const item = { type: 'UserMessage', id: randomUUID(), content: [{ type: 'text', text }] }
    return this.event('item_completed', { item })
  }

  reply(text: string, phase = 'commentary'): this {
    const item = { type: 'AgentMessage', content: [{ type: 'Text', text }], phase }
    if (this.isPaginated) this.event('item_completed', { item })
    else this.event('agent_message', { message: text, phase })
    return this.message('assistant', text)
  }

  /** Replies, and ends the turn. */
  answer(text: string): this {
    return this.reply(text, 'final_answer').event('task_complete', { last_agent_message: text })
  }

  /** Only what the model saw. */
  message(role: string, text: string): this {
    const content = [{ type: role === 'assistant' ? 'output_text' : 'input_text', text }]
    return this.record('response_item', { type: 'message', role, content })
  }

  /** A text is the input of a custom tool. With a null output, the call never returns. */
  tool(name: string, input: object | string, output: string | null): this {
    const isCustom = typeof input === 'string'
    const type = isCustom ? 'custom_tool_call' : 'function_call'
    const id = { call_id: `call_${this.rolloutId.slice(-12)}_${++this.callCount}` }
    const given = isCustom ? { input } : { arguments: JSON.stringify(input) }
    this.record('response_item', { type, name, ...id, ...given })
    if (output === null) return this
    return this.record('response_item', { type: `${type}_output`, ...id, output })
  }

  command(cmd: string, output: string, exitCode = 0): this {
    const header = `Chunk ID: 1a2b3c\nWall time: 0.4 seconds\nProcess exited with code ${exitCode}`
    return this.tool('exec_command', { cmd }, `${header}\nOutput:\n${output}`)
  }

  patch(body: string, output: string | null = 'Exit code: 0\nOutput:\nSuccess.'): this {
    return this.tool('apply_patch', `*** Begin Patch\n${body}\n*** End Patch\n`, output)
  }

  /** The status of each step, by its text. */
  plan(steps: Record<string, 'pending' | 'in_progress' | 'completed'>): this {
    const plan = Object.entries(steps).map(([step, status]) => ({ step, status }))
    return this.tool('update_plan', { plan }, 'Plan updated')
  }

  flush(): this {
    mkdirSync(path.dirname(this.path), { recursive: true })
    appendFileSync(this.path, this.lines.join(''))
    this.lines = []
    return this
  }
}
