import { createHash } from 'node:crypto'
import type {
  Bundle,
  BundleDecision,
  BundleMemory,
  BundleThought,
} from '../../../../shared/models/bundle'
import { type HandoffDraft, Memory } from '../../../../shared/models/writing'
import { shorten } from '../../../../shared/shorten'
import { LABELS, NOT_RECORDED } from '../../dialects/bundle/labels'
import { DEFAULT_CONFIDENCE, type StoredSession } from '../../dialects/bundle/stored'
import { labelled } from '../../dialects/document/compose'
import { plain } from '../../dialects/document/inline'
import { citesFileOrCommit } from '../citations'

const PROMOTION_THRESHOLD = 0.7
const TITLE_CHARS = 60
const BEFORE_REASON = ' — '

/** What a bundle says besides the draft. */
export interface Origin {
  sessionId: string
  git: Bundle['git']
  createdAt: string
  updatedAt: string
  /** Thinking blocks of the transcript. */
  thoughtCount: number
  /** Where the draft came from a memory bank. */
  stored: StoredSession | null
}

/** The same for the same parts, so that saving again replaces the same files. */
export function uuidOf(...parts: string[]): string {
  const hex = createHash('sha256').update(parts.join('\0')).digest('hex')
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5')
}

function textOfDecision({ decision_title, chosen_option, rationale }: BundleDecision): string {
  const isNamed = plain(chosen_option).startsWith(decision_title.replace(/…$/, ''))
  const choice = isNamed ? chosen_option : `${decision_title}: ${chosen_option}`
  return rationale === NOT_RECORDED ? choice : choice + BEFORE_REASON + rationale
}

/** A handoff's lists mix a bundle's decisions and memories. Its own files keep them apart. */
export function withStored(draft: HandoffDraft, stored: StoredSession): HandoffDraft {
  return {
    ...draft,
    successCriteria: stored.success_criteria || draft.goal,
    references: stored.codebase_context,
    excerpts: [stored.summary].filter(Boolean),
    decisions: stored.architecture_decisions.map(textOfDecision),
    memories: stored.memories.map(({ content, confidence, tags }) => ({
      ...Memory.parse({ text: '', isKept: false }),
      text: content,
      confidence,
      tags,
    })),
  }
}

export function buildBundle(draft: HandoffDraft, origin: Origin): Bundle {
  const { sessionId, git, stored } = origin
  const [nextAction = '', ...laterSteps] = draft.nextSteps
  const problem = draft.goal ?? (nextAction || NOT_RECORDED)
  const memories = draft.memories.filter(isPromoted).map((memory) => memoryOf(memory, origin))
  const decisions = draft.decisions.map((text) => decisionOf(text, origin))
  const state = [
    ...labelled(LABELS.partial, draft.partial),
    ...labelled(LABELS.notDone, [...new Set([...laterSteps, ...draft.notDone])]),
  ]
  return {
    session_id: sessionId,
    problem,
    success_criteria: draft.successCriteria ?? problem,
    constraints: draft.cautions,
    codebase_context: draft.references,
    summary: draft.excerpts.join('\n') || problem,
    next_action: nextAction,
    completed_work: draft.done,
    changed_modules: draft.files,
    current_state: state.join('\n'),
    unresolved_risks: [
      ...labelled(LABELS.failedApproaches, draft.failedApproaches),
      ...labelled(LABELS.questions, draft.questions),
    ],
    thoughts: branchPoints(stored?.thoughts ?? []),
    memories: [...new Map(memories.map((memory) => [memory.id, memory])).values()],
    architecture_decisions: decisions,
    analysis: {
      session_id: sessionId,
      session_type:
        stored?.type ?? (git.head !== null || draft.files.length > 0 ? 'coding' : 'general'),
      total_thoughts: stored?.counts.thoughts ?? origin.thoughtCount,
      total_memories: stored?.memories.length ?? memories.length,
      total_branches: stored?.counts.branches ?? 0,
      architecture_decisions: decisions.length,
      discovered_packages: stored?.counts.packages ?? 0,
      created_at: stored?.createdAt ?? origin.createdAt,
      updated_at: origin.updatedAt,
    },
    git,
  }
}

function isPromoted({ isKept, confidence, text }: Memory): boolean {
  return confidence === null
    ? isKept || citesFileOrCommit(text)
    : isKept || confidence >= PROMOTION_THRESHOLD
}

/** Scratch reasoning goes, except where a line of it began. */
function branchPoints(thoughts: BundleThought[]): BundleThought[] {
  const firsts = new Map(thoughts.toReversed().map((thought) => [thought.branch_id, thought]))
  return thoughts.filter(
    (thought) => thought.branch_id !== null && firsts.get(thought.branch_id) === thought,
  )
}

function memoryOf({ text, confidence, tags }: Memory, { sessionId, stored }: Origin): BundleMemory {
  const known = stored?.memories.find(({ content }) => content === text)
  return {
    // Another session's memory file must not be replaced.
    id:
      known && stored?.session_id === sessionId && /^[\w-]+$/.test(known.id)
        ? known.id
        : uuidOf(sessionId, text),
    content: text,
    tags,
    confidence: confidence ?? DEFAULT_CONFIDENCE,
    code_snippet: known?.code_snippet ?? '',
    language: known?.language ?? '',
  }
}

function decisionOf(text: string, { sessionId, stored }: Origin): BundleDecision {
  const known = stored?.architecture_decisions.find((one) => textOfDecision(one) === text)
  const [choice = '', ...reason] = text.split(BEFORE_REASON)
  return (
    known ?? {
      id: uuidOf(sessionId, 'decision', text),
      decision_title: shorten(plain(choice), TITLE_CHARS),
      context: NOT_RECORDED,
      options_considered: NOT_RECORDED,
      chosen_option: choice,
      rationale: reason.join(BEFORE_REASON) || NOT_RECORDED,
      consequences: NOT_RECORDED,
    }
  )
}
