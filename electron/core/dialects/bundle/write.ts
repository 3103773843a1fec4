import { format } from 'date-fns/format'
import type {
  Bundle,
  BundleDecision,
  BundleMemory,
  BundleThought,
} from '../../../../shared/models/bundle'
import { asInline, blocks, bullets, fenced, paragraph } from '../document/compose'
import { branchText } from '../snapshot'
import { NOT_RECORDED } from './labels'

const ACTIVE_SESSIONS = '## Active Sessions'
const MEMORY_TITLE_CHARS = 50

/** Local, with microseconds and no zone, as Python writes it. */
const timeOf = (iso: string): string => format(new Date(iso), "yyyy-MM-dd'T'HH:mm:ss.SSS'000'")

export const fieldLines = (values: Record<string, string | number | null>): string[] =>
  Object.entries(values).flatMap(([label, value]) =>
    value === null ? [] : `**${label}:** ${asInline(String(value))}`.trimEnd(),
  )

export const memoryTitle = ({ content }: BundleMemory): string =>
  `${asInline(Array.from(content).slice(0, MEMORY_TITLE_CHARS).join(''))}...`

export const snippetOf = ({ code_snippet, language }: BundleMemory): string =>
  fenced(code_snippet.split('\n'), language)

export const part = (heading: string, body: string): string => `## ${heading}\n${body}`.trimEnd()

const counted = (heading: string, records: string[]): string =>
  blocks(`## ${heading} (${records.length})`, ...records.map((record) => blocks(record, '---')))

export const writeBundleJson = (bundle: Bundle): string => `${JSON.stringify(bundle, null, 2)}\n`

export function writeSessionFile(bundle: Bundle): string {
  const { analysis, git } = bundle
  return `${blocks(
    `# ${asInline(bundle.problem)}`,
    fieldLines({
      'Session ID': bundle.session_id,
      Type: analysis.session_type,
      Created: timeOf(analysis.created_at),
      Updated: timeOf(analysis.updated_at),
      Branch: git.branch && branchText(git.branch),
      HEAD: git.head,
    }).join('\n'),
    part('Problem Statement', paragraph(bundle.problem)),
    part('Success Criteria', paragraph(bundle.success_criteria)),
    part('Constraints', bullets(bundle.constraints)),
    part('Codebase Context', bullets(bundle.codebase_context)),
    part('Summary', blocks(...bundle.summary.split('\n').map(paragraph))),
    part('Next Action', paragraph(bundle.next_action)),
    part('Completed Work', bullets(bundle.completed_work)),
    part('Changed Modules', bullets(bundle.changed_modules)),
    part('Current State', bullets(bundle.current_state.split('\n').filter(Boolean))),
    part('Unresolved Risks', bullets(bundle.unresolved_risks)),
    part(
      'Analysis',
      fieldLines({
        'Total Thoughts': analysis.total_thoughts,
        'Total Branches': analysis.total_branches,
        'Total Packages': analysis.discovered_packages,
      }).join('\n'),
    ),
    counted(
      'Thoughts',
      bundle.thoughts.map((one, at) => thoughtOf(one, at, analysis.updated_at)),
    ),
    counted('Memories', bundle.memories.map(memoryOf)),
    counted('Architecture Decisions', bundle.architecture_decisions.map(decisionOf)),
    counted('Discovered Packages', []),
    '---\n*Session data stored in markdown format*',
  )}\n`
}

function thoughtOf(thought: BundleThought, at: number, time: string): string {
  const { id, confidence, branch_id, content } = thought
  return blocks(
    `### Thought ${at + 1}${branch_id === null ? '' : ` (Branch: ${branch_id})`}`,
    fieldLines({ ID: id, Confidence: confidence, Created: timeOf(time) }).join('\n'),
    paragraph(content),
  )
}

function memoryOf(memory: BundleMemory): string {
  const { id, confidence, tags } = memory
  return blocks(
    `### ${memoryTitle(memory)}`,
    fieldLines({ ID: id, Confidence: confidence, Tags: tags.join(', ') }).join('\n'),
  )
}

function decisionOf(decision: BundleDecision): string {
  return `### ${asInline(decision.decision_title)}\n\n**ID:** ${decision.id}\n${blocks(
    ...fieldLines({
      Context: decision.context || NOT_RECORDED,
      'Options Considered': decision.options_considered || NOT_RECORDED,
      'Chosen Option': decision.chosen_option || NOT_RECORDED,
      Rationale: decision.rationale || NOT_RECORDED,
      Consequences: decision.consequences || NOT_RECORDED,
    }),
  )}`
}

export function writeMemoryFile(memory: BundleMemory, { session_id, analysis }: Bundle): string {
  return `${blocks(
    `# ${memoryTitle(memory)}`,
    fieldLines({
      'Memory ID': memory.id,
      'Session ID': session_id,
      Created: timeOf(analysis.updated_at),
      Updated: timeOf(analysis.updated_at),
      Confidence: memory.confidence,
    }).join('\n'),
    part('Content', paragraph(memory.content)),
    part('Code Snippet', snippetOf(memory)),
    part('Tags', asInline(memory.tags.join(', '))),
    '---\n*Memory stored in markdown format*',
  )}\n`
}

/** Lists the session first under Active, once. Null if the text is some other tool's index. */
export function upsertRegistry(index: string, bundle: Bundle): string | null {
  const { session_type, created_at, updated_at } = bundle.analysis
  const mark = `- **${bundle.session_id}**:`
  const entry = `${mark} ${asInline(bundle.problem)} (${session_type}, ${format(new Date(created_at), 'yyyy-MM-dd')})`
  const lines = (index.trim() === '' ? emptyRegistry(updated_at) : index).split('\n')
  const others = lines.filter(
    (line, at) => !line.startsWith(mark) && !(line === '' && lines[at - 1]?.startsWith(mark)),
  )
  const active = others.findIndex((line) => line.trim() === ACTIVE_SESSIONS)
  if (active === -1) return null
  const after = others.slice(others[active + 1] === '' ? active + 2 : active + 1)
  return [...others.slice(0, active + 1), '', entry, '', ...after].join('\n')
}

function emptyRegistry(time: string): string {
  return `${blocks(
    '# Session Registry',
    ACTIVE_SESSIONS,
    '## Archived Sessions',
    '## Memory Collections',
    '## Code Patterns',
    `---\n*Updated: ${format(new Date(time), 'yyyy-MM-dd HH:mm:ss')}*`,
  )}\n`
}
