import type { ExportOptions } from '../../../../shared/contract/bundles'
import type { Bundle, BundleMemory } from '../../../../shared/models/bundle'
import { asInline, blocks, bullets, paragraph } from '../document/compose'
import { fieldLines, memoryTitle, part, snippetOf, writeBundleJson } from './write'

export function writeExport(bundle: Bundle, { format, export_type, tags }: ExportOptions): string {
  if (export_type === 'session') {
    return format === 'json' ? writeBundleJson(bundle) : `${sessionMarkdown(bundle)}\n`
  }
  const memories = bundle.memories
    .filter((memory) => hasTags(memory, tags))
    .sort((a, b) => b.confidence - a.confidence)
  if (format === 'markdown') {
    return `${blocks('# Exported Memories', ...memories.map(memoryMarkdown))}\n`
  }
  const rows = memories.map(({ code_snippet, ...memory }) => ({
    ...memory,
    has_code: code_snippet !== '',
    created_at: bundle.analysis.updated_at,
    session_id: bundle.session_id,
  }))
  return `${JSON.stringify(rows, null, 2)}\n`
}

function hasTags(memory: BundleMemory, query: string): boolean {
  const wanted = query
    .toLowerCase()
    .split(/[,|&]/)
    .map((tag) => tag.trim())
    .filter(Boolean)
  const isThere = (tag: string): boolean =>
    memory.tags.some((own) => own.toLowerCase().includes(tag))
  return query.includes('&') || wanted.length === 0 ? wanted.every(isThere) : wanted.some(isThere)
}

function sessionMarkdown(bundle: Bundle): string {
  const list = (heading: string, texts: string[]): string =>
    part(`${heading} (${texts.length})`, bullets(texts))
  return blocks(
    `# ${asInline(bundle.problem)}`,
    fieldLines({ 'Session ID': bundle.session_id, Type: bundle.analysis.session_type }).join('\n'),
    part('Success Criteria', paragraph(bundle.success_criteria)),
    list(
      'Thoughts',
      bundle.thoughts.map(({ content }) => content),
    ),
    list(
      'Memories',
      bundle.memories.map(({ content }) => content),
    ),
    list(
      'Architecture Decisions',
      bundle.architecture_decisions.map((one) => `${one.decision_title}: ${one.chosen_option}`),
    ),
  )
}

function memoryMarkdown(memory: BundleMemory): string {
  return blocks(
    `## ${memoryTitle(memory)}`,
    fieldLines({ Tags: memory.tags.join(', '), Confidence: memory.confidence }).join('\n'),
    paragraph(memory.content),
    memory.code_snippet !== '' && snippetOf(memory),
  )
}
