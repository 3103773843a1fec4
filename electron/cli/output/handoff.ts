import type { HandoffContent, Section } from '../../../shared/models/handoff'
import { colours } from './colours'
import { factLine, whenWritten } from './labels'
import { harmless, oneLine } from './streams'

export const HEADINGS: Record<Section, string> = {
  nextSteps: 'Next steps',
  failedApproaches: 'Failed approaches',
  cautions: 'Cautions',
  partial: 'Partly done',
  notDone: 'Not done',
  done: 'Done',
  decisions: 'Decisions',
  questions: 'Questions',
  files: 'Files',
}

export function handoffLines(content: HandoffContent, path: string, now: number): string[] {
  const { dialect, branch, commit, author, recipients, goal, warnings } = content
  const facts = factLine(
    path,
    dialect,
    whenWritten(content, now),
    branch,
    commit && `at ${commit}`,
    author && `by ${author}`,
    recipients.length > 0 && `for ${recipients.join(', ')}`,
  )
  const sections = [
    ...section('Goal', goal === null ? [] : [goal], '  '),
    ...Object.entries(HEADINGS).flatMap(([name, heading]) =>
      section(
        heading,
        content[name as Section].map(({ text }) => text),
        '  - ',
      ),
    ),
  ]
  return [
    colours.bold(oneLine(content.title ?? 'Untitled handoff')),
    colours.dim(oneLine(facts)),
    ...warnings.map((warning) => colours.yellow(`Warning: ${oneLine(warning)}`)),
    ...(sections.length > 0
      ? sections
      : ['', 'Baton found no goal, steps or status in this file.']),
  ]
}

function section(heading: string, texts: string[], bullet: string): string[] {
  if (texts.length === 0) return []
  const hanging = `\n${' '.repeat(bullet.length)}`
  return [
    '',
    colours.bold(heading),
    ...texts.map((text) => bullet + harmless(text).replaceAll('\n', hanging)),
  ]
}
