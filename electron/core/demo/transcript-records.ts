export type JsonRecord = Record<string, unknown>

export interface ToolResult {
  text: string
  isError?: boolean
  /** What Claude Code records as `toolUseResult`. */
  details?: unknown
}

export interface Todo {
  content: string
  status: 'pending' | 'in_progress' | 'completed'
}

export type ApiErrorKind = 'overloaded' | 'rate-limit' | 'billing' | 'context-full' | 'usage-limit'

export const CLI_VERSION = '2.1.358'
export const MODEL = 'claude-sonnet-4-5'

export function apiErrorFields(kind: ApiErrorKind, resetsAtMs: number): [string, JsonRecord] {
  switch (kind) {
    case 'overloaded':
      return ['API Error: 529 Overloaded', { error: 'server_error', apiErrorStatus: 529 }]
    case 'rate-limit':
      return ['API Error: 429 Rate limited', { error: 'rate_limit', apiErrorStatus: 429 }]
    case 'billing':
      return ['Credit balance is too low', { error: 'billing_error', apiErrorStatus: 400 }]
    case 'context-full':
      return [
        'Prompt is too long',
        { error: 'invalid_request', apiError: 'prompt_too_long', apiErrorStatus: 400 },
      ]
    case 'usage-limit':
      return [
        `You've hit your 5-hour limit · resets ${new Date(resetsAtMs).toISOString().slice(11, 16)} (UTC)`,
        {
          error: 'rate_limit',
          apiError: 'usage_limit_reached',
          apiErrorStatus: 429,
          quotaLimits: { status: 'rejected', resetsAt: Math.round(resetsAtMs / 1000) },
        },
      ]
  }
}
