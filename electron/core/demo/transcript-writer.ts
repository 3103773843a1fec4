import { randomBytes, randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { diffHunks } from '../../../shared/diff'
import { HOUR_MS } from '../../../shared/time'
import { transcriptFolderName } from '../transcripts/claude/layout'
import {
  apiErrorFields,
  type ApiErrorKind,
  CLI_VERSION,
  type JsonRecord,
  MODEL,
  type Todo,
  type ToolResult,
} from './transcript-records'

export interface TranscriptOptions {
  /** Claude Code's config folder, such as `<home>/.claude`. */
  claudeDir: string
  cwd: string
  sessionId?: string
  branch?: string
  /** The time of the first record, in milliseconds or ISO 8601. An hour ago by default. */
  startAt?: number | string
  /** How far each record moves the clock. */
  stepMs?: number
}

export interface SubagentOptions {
  description: string
  prompt?: string
  id?: string
  /** False leaves it running in the background, as when the process died. */
  isFinished?: boolean
}

const randomId = (prefix: string): string => prefix + randomBytes(8).toString('hex')

/**
 * Builds a transcript as Claude Code writes it, for the sample home and for tests. Nothing reaches
 * the disk before `flush`, and tool calls are only recorded: they change no file.
 */
export class TranscriptWriter {
  readonly sessionId: string
  readonly path: string
  /** The time of the next record. */
  nowMs: number
  /** The latest conversation record. Set it to an earlier one to rewind. */
  lastUuid: string | null = null
  lastToolUseId = ''

  private cwd: string
  private branch: string
  private turnStartMs: number
  private pending: JsonRecord[] = []
  private subagents: { writer: TranscriptWriter; meta: JsonRecord }[] = []
  private runningSubagentCount = 0
  private usage: JsonRecord | undefined
  private readonly options: TranscriptOptions
  private readonly agentId: string | undefined

  constructor(options: TranscriptOptions, agentId?: string) {
    this.options = options
    this.agentId = agentId
    this.sessionId = options.sessionId ?? randomUUID()
    this.cwd = options.cwd
    this.branch = options.branch ?? 'main'
    this.nowMs = this.turnStartMs = new Date(options.startAt ?? Date.now() - HOUR_MS).getTime()
    const folder = transcriptFolderName(options.cwd)
    const base = path.join(options.claudeDir, 'projects', folder, this.sessionId)
    this.path = `${agentId ? path.join(base, 'subagents', `agent-${agentId}`) : base}.jsonl`
  }

  at(time: number | string): this {
    this.nowMs = new Date(time).getTime()
    return this
  }

  wait(durationMs: number): this {
    return this.at(this.nowMs + durationMs)
  }

  /** The replies that follow report this many tokens of context. */
  withContext(tokens: number): this {
    this.usage = { input_tokens: tokens }
    return this
  }

  /** Changes what later records say. The transcript stays in the folder where it began. */
  moveTo({ cwd, branch }: { cwd?: string; branch?: string }): this {
    this.cwd = cwd ?? this.cwd
    this.branch = branch ?? this.branch
    return this
  }

  prompt(text: string): this {
    this.turnStartMs = this.nowMs
    return this.user(text, this.agentId ? {} : { origin: { kind: 'human' }, promptSource: 'typed' })
  }

  /** A message typed while the agent works, which gets no `user` record. */
  midTurnPrompt(text: string): this {
    const queued = { type: 'queue-operation', timestamp: this.timestamp(), content: text }
    const attachment = { prompt: text, commandMode: 'prompt', origin: { kind: 'human' } }
    return this.bookkeeping({ ...queued, operation: 'enqueue' })
      .bookkeeping({ ...queued, operation: 'remove', reason: 'absorbed_mid_turn' })
      .record({ type: 'attachment', attachment: { type: 'queued_command', ...attachment } })
  }

  /** The reply that closes a turn. `endTurn` follows it in an interactive session. */
  reply(text: string): this {
    return this.assistant({ type: 'text', text }, 'end_turn')
  }

  /** What the agent says on its way to the next tool call. */
  remark(text: string): this {
    return this.assistant({ type: 'text', text }, 'tool_use')
  }

  thinking(text: string): this {
    return this.assistant({ type: 'thinking', thinking: text, signature: randomId('') }, 'tool_use')
  }

  /** Any tool call. Without a result it stays unanswered, until `result` is called. */
  tool(name: string, input: JsonRecord, result?: string | ToolResult): this {
    const id = (this.lastToolUseId = randomId('toolu_'))
    this.assistant({ type: 'tool_use', id, name, input }, 'tool_use')
    if (name !== 'Read') this.bookkeeping({ type: 'call-started', toolUseId: id, name, input })
    return result === undefined ? this : this.result(result)
  }

  result(result: string | ToolResult, toolUseId: string = this.lastToolUseId): this {
    const { text, isError, details }: ToolResult =
      typeof result === 'string' ? { text: result } : result
    const block = { type: 'tool_result', tool_use_id: toolUseId, content: text }
    return isError
      ? this.user([{ ...block, is_error: true }], { toolUseResult: `Error: ${text}` })
      : this.user([block], { toolUseResult: details ?? {} })
  }

  /** The user refuses the latest call before it runs, which ends the turn. */
  refuse(): this {
    const block = { type: 'tool_result', tool_use_id: this.lastToolUseId, is_error: true }
    const content = "The user doesn't want to proceed with this tool use."
    return this.user([{ ...block, content }], {
      toolUseResult: 'User rejected tool use',
      toolDenialBeforeRun: true,
    }).interrupt()
  }

  /** Without output, the command is still running. */
  bash(command: string, output?: string, { exitCode = 0 }: { exitCode?: number } = {}): this {
    this.tool('Bash', { command })
    if (output === undefined) return this
    if (exitCode) return this.result({ text: `Exit code ${exitCode}\n${output}`, isError: true })
    return this.result({
      text: output,
      details: { stdout: output, stderr: '', interrupted: false },
    })
  }

  /** `file` may be relative to the cwd. `originalFile` is its whole text before the edit. */
  edit(
    file: string,
    oldString: string,
    newString: string,
    { originalFile, error }: { originalFile?: string; error?: string } = {},
  ): this {
    const filePath = path.resolve(this.cwd, file)
    const input = { old_string: oldString, new_string: newString, replace_all: false }
    this.tool('Edit', { file_path: filePath, ...input })
    if (error) {
      return this.result({ text: `<tool_use_error>${error}</tool_use_error>`, isError: true })
    }
    const before = originalFile ?? oldString
    const after = before.replace(oldString, () => newString)
    return this.result({
      text: `The file ${filePath} has been updated successfully.`,
      details: {
        filePath,
        oldString,
        newString,
        originalFile: originalFile ?? null,
        structuredPatch: diffHunks(before, after, 3),
        userModified: false,
        replaceAll: false,
      },
    })
  }

  /** Creates a file, or with `originalFile` replaces one. */
  write(file: string, content: string, { originalFile }: { originalFile?: string } = {}): this {
    const filePath = path.resolve(this.cwd, file)
    const isNew = originalFile === undefined
    return this.tool('Write', { file_path: filePath, content }).result({
      text: `File ${isNew ? 'created' : 'updated'} successfully at: ${filePath}`,
      details: {
        type: isNew ? 'create' : 'update',
        filePath,
        content,
        originalFile: originalFile ?? null,
        structuredPatch: isNew ? [] : diffHunks(originalFile, content, 3),
      },
    })
  }

  todos(list: Todo[]): this {
    const todos = list.map((todo) => ({ ...todo, activeForm: todo.content }))
    const text = 'Todos have been modified successfully.'
    return this.tool('TodoWrite', { todos }, { text, details: { newTodos: todos } })
  }

  /** Starts a background subagent, whose own conversation `work` writes. */
  subagent(options: SubagentOptions, work: (agent: TranscriptWriter) => unknown): this {
    const { description, prompt = description, id = randomId('a'), isFinished = true } = options
    const details = { isAsync: true, status: 'async_launched', agentId: id, description, prompt }
    this.tool('Agent', { description, subagent_type: 'general-purpose', prompt })
    this.result({ text: `Async agent launched successfully.\nagentId: ${id}`, details })

    const { sessionId, lastToolUseId: toolUseId, cwd, branch } = this
    const writer = new TranscriptWriter({ ...this.options, sessionId, startAt: this.nowMs }, id)
    work(writer.moveTo({ cwd, branch }).prompt(prompt))
    const meta = { agentType: 'general-purpose', description, toolUseId }
    this.subagents.push({ writer, meta: isFinished ? { ...meta, finished: true } : meta })
    if (!isFinished) {
      this.runningSubagentCount++
      return this
    }
    const ids = `<task-id>${id}</task-id>\n<tool-use-id>${toolUseId}</tool-use-id>`
    const state = `<status>completed</status>\n<summary>Agent "${description}" finished</summary>`
    return this.at(writer.nowMs).user(
      `<task-notification>\n${ids}\n${state}\n</task-notification>`,
      { origin: { kind: 'task-notification' }, promptSource: 'system' },
    )
  }

  compaction(summary: string, trigger: 'auto' | 'manual' = 'auto'): this {
    const lead = 'This session is being continued from a previous conversation.'
    return this.record({
      type: 'system',
      subtype: 'compact_boundary',
      parentUuid: null,
      logicalParentUuid: this.lastUuid,
      content: 'Conversation compacted',
      compactMetadata: { trigger, preTokens: 160_000 },
    }).user(`${lead}\n\nSummary:\n${summary}`, { isCompactSummary: true })
  }

  /** The title that the agent made up. */
  title(text: string): this {
    return this.bookkeeping({ type: 'ai-title', aiTitle: text })
  }

  endTurn(): this {
    return this.record({
      type: 'system',
      subtype: 'turn_duration',
      durationMs: this.nowMs - this.turnStartMs,
      pendingBackgroundAgentCount: this.runningSubagentCount || undefined,
    })
  }

  interrupt(): this {
    return this.user([{ type: 'text', text: '[Request interrupted by user]' }])
  }

  apiError(kind: ApiErrorKind, { resetsAtMs = this.nowMs + HOUR_MS } = {}): this {
    const [text, fields] = apiErrorFields(kind, resetsAtMs)
    const message = { id: randomUUID(), role: 'assistant', model: '<synthetic>' }
    return this.record({
      type: 'assistant',
      message: { ...message, stop_reason: 'stop_sequence', content: [{ type: 'text', text }] },
      isApiErrorMessage: true,
      ...fields,
    })
  }

  /** The mark that a process leaves when it shuts down in order. */
  exit(): this {
    return this.bookkeeping({ type: 'cost-state', totalCostUSD: 0 })
  }

  /** A conversation record of any kind: `fields` over the usual uuid, parent, time and place. */
  record(fields: JsonRecord): this {
    const uuid = randomUUID()
    this.bookkeeping({
      parentUuid: this.lastUuid,
      isSidechain: this.agentId !== undefined,
      agentId: this.agentId,
      uuid,
      timestamp: this.timestamp(),
      userType: 'external',
      entrypoint: 'cli',
      cwd: this.cwd,
      version: CLI_VERSION,
      gitBranch: this.branch,
      ...fields,
    })
    this.lastUuid = uuid
    return this.wait(this.options.stepMs ?? 1000)
  }

  /** A line exactly as given. */
  raw(record: JsonRecord): this {
    this.pending.push(record)
    return this
  }

  /** Appends what is pending to the transcript and to its subagents' files. */
  flush(): this {
    mkdirSync(path.dirname(this.path), { recursive: true })
    appendFileSync(this.path, this.pending.map((line) => `${JSON.stringify(line)}\n`).join(''))
    this.pending = []
    for (const { writer, meta } of this.subagents) {
      writeFileSync(writer.flush().path.replace(/\.jsonl$/, '.meta.json'), JSON.stringify(meta))
    }
    return this
  }

  private timestamp(): string {
    return new Date(this.nowMs).toISOString()
  }

  private bookkeeping(fields: JsonRecord): this {
    return this.raw({ ...fields, sessionId: this.sessionId })
  }

  private user(content: unknown, fields: JsonRecord = {}): this {
    return this.record({ type: 'user', message: { role: 'user', content }, ...fields })
  }

  private assistant(block: JsonRecord, stopReason: string): this {
    const message = { id: randomId('msg_'), type: 'message', role: 'assistant', model: MODEL }
    return this.record({
      type: 'assistant',
      message: { ...message, content: [block], stop_reason: stopReason, usage: this.usage },
    })
  }
}
