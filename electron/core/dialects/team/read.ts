import type { Dialect } from '../dialect'
import { fieldsOf, findField, recordsOf } from '../document/fields'
import { fold, plain } from '../document/inline'
import type { Field, HandoffDocument, Part } from '../document/model'
import { allParts, findPart, findParts } from '../document/outline'
import { readBody } from '../freeform/body'
import { itemsOf, statusItemsOf, toItem } from '../statements/items'
import { readDate } from '../values/dates'
import { branchIn } from '../values/git'
import { readPeople } from '../values/people'
import { readCommits } from './commits'

const titleOf = (root: Part): Part | undefined =>
  allParts(root).find(({ key }) => key.startsWith('handoff '))

function headerOf({ root, frontMatter }: HandoffDocument): Field[] {
  return [...fieldsOf(titleOf(root) ?? root), ...frontMatter]
}

export const team: Dialect = {
  id: 'team',
  recognises(doc) {
    if (findField(doc.frontMatter, 'capture schema')?.value.startsWith('egregore')) return true
    const header = headerOf(doc)
    if (!findField(header, 'date') || !findField(header, 'author', 'from')) return false
    if (/(?:^|\/)memory\/handoffs\//.test(doc.path)) return true
    const has = (...keys: string[]): boolean => Boolean(findPart(doc.root, ...keys))
    if (!titleOf(doc.root) && !findField(header, 'topic')) return false
    const isAddressed =
      Boolean(findField(header, 'to', 'for')) || /→|->/.test(findField(header, 'from')?.value ?? '')
    const hasOwnParts = has('open threads', 'repo state', 'session artifacts', 'entry points')
    return (
      has('briefing') ||
      (has('session summary') && isAddressed) ||
      (hasOwnParts && (isAddressed || has('session summary')))
    )
  },
  read(doc) {
    const { root } = doc
    const header = headerOf(doc)
    const value = (...keys: string[]): string | undefined => findField(header, ...keys)?.value
    const date = findField(header, 'date')
    const project = plain(value('project') ?? '') || null
    const threads = statusItemsOf(...findParts(root, 'open threads'))
    const open = threads.filter(({ status }) => status !== 'done').map(toItem)
    const briefing = itemsOf(findPart(root, 'briefing', 'session summary'))
    const body = readBody(without(root, 'open threads', 'entry points', 'session artifacts'))
    const warnings = [...body.warnings]
    const [stood] = readCommits(doc.text)
    return {
      ...body,
      title: plain(titleOf(root)?.heading ?? value('topic') ?? '') || null,
      ...(date && readDate(date.value, date.line, warnings)),
      ...readPeople(value('author', 'from'), value('to', 'for', 'addressed to')),
      statedProject: project,
      ...(stood && { commit: stood.commit }),
      branch: stood
        ? stood.branch
        : (branchOf(root, project, warnings) ?? branchIn(value('branch') ?? '')),
      goal: briefing.map(({ text }) => text).join(' ') || (value('topic') ?? body.goal),
      done: [...body.done, ...threads.filter(({ status }) => status === 'done').map(toItem)],
      notDone: [...body.notDone, ...open.filter((item) => !isQuestion(item))],
      questions: [...body.questions, ...open.filter(isQuestion)],
      files: [
        ...body.files,
        ...itemsOf(...findParts(root, 'entry points', 'session artifacts').map(withoutLeadIn)),
      ],
      warnings,
    }
  },
}

const isQuestion = ({ text }: { text: string }): boolean => /[?？]\W{0,3}$/.test(text)

function without(part: Part, ...keys: string[]): Part {
  const parts = part.parts.filter(({ key }) => !keys.includes(key))
  return { ...part, parts: parts.map((one) => without(one, ...keys)) }
}

function withoutLeadIn(part: Part): Part {
  const firstList = part.blocks.findIndex(({ kind }) => kind === 'list')
  return { ...part, blocks: part.blocks.slice(Math.max(firstList, 0)) }
}

/** Repo State has a row for each repository. The handoff's branch is that of its project. */
function branchOf(root: Part, project: string | null, warnings: string[]): string | null {
  const state = findPart(root, 'repo state')
  if (!state) return null
  const rows = recordsOf(state)
  const own = rows.filter(
    (row) => fold(findField(row, 'repo')?.value ?? '') === fold(project ?? ''),
  )
  const branches = new Set(
    (own.length > 0 ? own : rows).flatMap(
      (row) => branchIn(findField(row, 'branch')?.value ?? '') ?? [],
    ),
  )
  if (branches.size <= 1) return [...branches][0] ?? null
  warnings.push(
    `Line ${state.line}: Repo State names ${branches.size} branches, and none is plainly the project's.`,
  )
  return null
}
