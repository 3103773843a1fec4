import { resumePrompt } from '../resume/prompt'
import type { SomeHandlers } from './handler'

export const handlers = {
  'prompts.resume': resumePrompt,
} satisfies SomeHandlers
