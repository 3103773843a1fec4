import type { Heading, Nodes } from 'mdast'
import { fromMarkdown, type Options } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { gfm } from 'micromark-extension-gfm'
import { tryOrNull } from '../../../shared/errors'

/** Beyond this, parsing takes too long. */
const MAX_PARSED_CHARS = 80_000
/** The export's own headings, of a session and of a turn. */
const OWN_LEVELS = 2
/** A definition holds for the whole file, so it would make links and images of other texts. */
const ACTIVE = ['html', 'image', 'imageReference', 'definition', 'footnoteDefinition']

const COMMONMARK: Options = {}
const GITHUB: Options = {
  extensions: [gfm()],
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
}

type Edit = [start: number, end: number, replacement: string]

/**
 * Someone else's Markdown, fit to stand among others in one file: its HTML and images are text, and
 * its headings stand below the file's. Null where that cannot be made sure.
 */
export function containedMarkdown(markdown: string): string | null {
  const text = markdown.replace(/^\s*\n/, '').trimEnd()
  // An indented start would go on with a list that the text before it ended in.
  if (text.length > MAX_PARSED_CHARS || /^[ \t]/.test(text)) return null
  return tryOrNull(() => {
    const edits = editsIn(fromMarkdown(text, GITHUB), text)
    const result = edits.reduceRight(
      (edited, [start, end, replacement]) =>
        edited.slice(0, start) + replacement + edited.slice(end),
      text,
    )
    // What stood inside HTML is Markdown now, and a table's cells cut through code spans.
    return [COMMONMARK, GITHUB].every((dialect) => isContained(result, dialect)) ? result : null
  })
}

function isContained(text: string, dialect: Options): boolean {
  const reachesOut = (node: Nodes): boolean =>
    ACTIVE.includes(node.type) ||
    (node.type === 'heading' && node.depth <= OWN_LEVELS) ||
    ('children' in node && node.children.some(reachesOut))
  const tree = fromMarkdown(`${text}\n\nend`, dialect)
  // A block that is left open swallows all that follows.
  return tree.children.at(-1)?.type === 'paragraph' && !reachesOut(tree)
}

/** In order of position. */
function editsIn(node: Nodes, text: string): Edit[] {
  const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0]
  if (ACTIVE.includes(node.type))
    return [[start, end, text.slice(start, end).replace(/[\\<![`]/g, '\\$&')]]
  const inner = 'children' in node ? node.children.flatMap((child) => editsIn(child, text)) : []
  if (node.type !== 'heading') return inner
  const isUnderlined = node.position?.start.line !== node.position?.end.line
  if (!isUnderlined) return [[start, start + node.depth, lowerMark(node)], ...inner]
  const wordsEnd = node.children.at(-1)?.position?.end.offset ?? end
  return [[start, start, `${lowerMark(node)} `], ...inner, [wordsEnd, end, '']]
}

const lowerMark = ({ depth }: Heading): string => '#'.repeat(Math.min(depth + OWN_LEVELS, 6))
