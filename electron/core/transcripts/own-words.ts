// Tells what someone wrote from what they pasted, by its shape.

const FENCE = /^\s*(```|~~~)/
const OPENING_TAG = /^\s*<([a-z][\w-]*)(?: [^<>]{0,200})?>/i
/** A shell's prompt, or the head of a diff or a trace. Nothing marks where the output ends. */
const OPENS_OUTPUT =
  /^(\(\S+\) )?\w+@[\w.-]+[: ].{0,200}[$%#] |(^|: )[❯➜⏺●⎿] |^(\[[\w:.-]+\] )?\$ \S|[\ue000-\uf8ff]|^diff --git |^PS [A-Z]:\\|^Traceback \(/
const HEADING = /^#{1,4} \S|^\*\*[^*]{3,80}\*\*:?$/
/** Code, comments, logs and tables. Indentation alone says nothing, since wrapped prose has it too. */
const PASTED_LINE = new RegExp(
  [
    /^\s*(\/\/|\/\*|[$>|+{}<│├└╭╰┌─━✓✔✖✗×⚠]|@@|\[[\w:. -]{1,40}\](?!\()|={3}|-{3} \S)/,
    /^\s*(at \S+ \(|[A-Z][A-Z\d_]+=|\d{2,4}[-:/]\d\d[-:/]|\d+:\d+\s|\S{1,200}:\d+[:)])/,
    /^\s*(npm )?(warn(ing)?|error|err!|fatal|hint|info|debug|\w+(error|exception))[:\]]/,
    /^[/~]\S+$|^\s*(FAIL|PASS|ERROR|WARN|INFO)(\s|$)|[{}]$|\S {3,}\S.* {2,}\S/,
    /[=():'"][^=():'"]*;$|^\s*\S+( \S+)?;$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
/** The part of a written brief that binds the agent. */
const RULES_HEADING =
  /^\W*(?:\w+ )?(?:constraints|rules|restrictions|requirements|guardrails|don['’]?ts|regeln|contraintes|restricciones)\W*$|^\W*(?:约束|制約|限制)/i
/** No program's output speaks like this. */
const FIRST_PERSON = /\b(I|we|us|my|our)\b/
const MAX_LINE_CHARS = 4000
/** Nobody types this much with emphasis and code marks: it is another agent's answer. */
const FORMATTED_ANSWER = { chars: 1200, boldSpans: 3 }

/** What is pasted into a fence can have fences of its own. Only one that opens names a language. */
function fenceCloser(): (line: string) => boolean {
  let depth = 1
  return (line) => FENCE.test(line) && (depth += /^\s*(`{3,}|~{3,})\w/.test(line) ? 1 : -1) === 0
}

export interface MessageParts {
  /** The lines that were typed. */
  typed: string[]
  pasted: string[]
  /** The lines of a document under a heading such as "Constraints". */
  constraints: string[]
}

export function splitMessage(text: string): MessageParts {
  const lines = text.split('\n').map((line) => line.slice(0, MAX_LINE_CHARS).trimEnd())
  const isFormatted =
    text.length > FORMATTED_ANSWER.chars &&
    (text.match(/\*\*[^*\n]+\*\*/g)?.length ?? 0) >= FORMATTED_ANSWER.boldSpans
  const parts: MessageParts = { typed: [], pasted: [], constraints: [] }
  let heading = ''
  let closesBlock: ((line: string) => boolean) | null = null
  let unclosed: 'output' | 'document' | null = null

  const shaped = lines.map((line) => lines.length > 1 && PASTED_LINE.test(line))
  // Output has plain lines too. One counts as pasted between two that plainly are, with no gap.
  const runEnds = (at: number, step: number): boolean =>
    [1, 2, 3].some(
      (far) =>
        shaped[at + far * step] &&
        [1, 2].every((near) => near >= far || lines[at + near * step] !== ''),
    )
  const isOutput = (at: number): boolean =>
    shaped[at] === true || (runEnds(at, -1) && runEnds(at, 1))

  for (const [at, line] of lines.entries()) {
    if (line.trim() === '') continue
    if (closesBlock) {
      if (closesBlock(line)) closesBlock = null
      else parts.pasted.push(line)
      continue
    }
    const closingTag = `</${OPENING_TAG.exec(line)?.[1] ?? ''}>`
    if (FENCE.test(line)) closesBlock = fenceCloser()
    else if (closingTag !== '</>' && lines.slice(at + 1).some((one) => one.includes(closingTag)))
      closesBlock = (later) => later.includes(closingTag)
    if (closesBlock) continue

    // People do add a last word after a terminal's output.
    const isLastWord =
      at === lines.length - 1 &&
      /^\p{L}/u.test(line) &&
      (lines[at - 1] === '' || (!shaped[at] && FIRST_PERSON.test(line)))
    if (unclosed === 'output' && isLastWord) unclosed = null
    const opened = unclosed ? null : OPENS_OUTPUT.exec(line)
    const outputAt = opened?.[0].startsWith(': ') ? opened.index : 0
    if (outputAt > 0) parts.typed.push(line.slice(0, outputAt))
    if (opened) unclosed = 'output'
    else if (lines.length > 1 && (HEADING.test(line) || (isFormatted && line.includes('**'))))
      unclosed ??= 'document'
    if (HEADING.test(line)) heading = line
    else if (unclosed === 'document' && RULES_HEADING.test(heading)) parts.constraints.push(line)
    const isPasted = unclosed !== null || isOutput(at)
    parts[isPasted ? 'pasted' : 'typed'].push(outputAt > 0 ? line.slice(outputAt + 2) : line)
  }
  return parts
}

const SENTENCE_END =
  /(?<=[.!?؟।])(?<!\b(?:e\.g|i\.e|etc|vs|z\.B|bzw|\d)\.|\.\.)\s+|(?<=\w\d\.|\.\.)\s+(?=\p{Lu})|(?<=[。！？])/u
const LINE_MARK = /^\s*(?:[-*•]|\d{1,2}[.)]|#{1,6})\s+/

export function splitSentences(lines: readonly string[]): string[] {
  return lines
    .flatMap((line) => line.replace(LINE_MARK, '').split(SENTENCE_END))
    .map((sentence) => sentence.trim())
    .filter((sentence) => /\p{L}/u.test(sentence))
}

/** Editors wrap lines at about this length or later. */
const WRAPPED_FROM = 55

/** Mends lines that were wrapped in mid-sentence, and gives each item under "Do not:" those words. */
export function wholeLines(lines: readonly string[]): string[] {
  const whole: string[] = []
  let lead = ''
  for (const [at, line] of lines.entries()) {
    const before = lines[at - 1] ?? ''
    const isItem = LINE_MARK.test(line)
    const goesOn =
      !isItem &&
      before.length >= WRAPPED_FROM &&
      /[\p{L},]$/u.test(before) &&
      /^\s*\p{Ll}/u.test(line)
    if (goesOn) whole.push(`${whole.pop() ?? ''} ${line.trim()}`)
    else if (isItem) whole.push(lead === '' ? line : `${lead} ${line.replace(LINE_MARK, '')}`)
    else {
      lead = /^(?:please |you must )?(?:do not|don['’]t|never|not):$/i.test(line.trim())
        ? line.trim()
        : ''
      if (lead === '') whole.push(line)
    }
  }
  return whole
}

export const isQuestion = (sentence: string): boolean =>
  /(?:[?？؟]|[嗎吗呢])[*_"”)]{0,3}$/.test(sentence)

const DENSE_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu
const ADDRESS = /https?:\/\/\S{20,}/g

/** A request of a smaller size is no help in understanding a later one, or its session. */
export const SAYS_SOMETHING_FROM = 25

/** How much a text says, in characters. One of a dense script counts triple, and an address as a word. */
export function wordingSize(text: string): number {
  const words = text.replace(ADDRESS, (address) => address.slice(0, 20))
  return words.length + 2 * (words.match(DENSE_CHARACTER)?.length ?? 0)
}

/** An agent's Markdown without long code and tables, which cost much and say little once cut. */
export function proseLines(markdown: string): string[] {
  return markdown
    .replace(/<thinking>[^]*?<\/thinking>/g, '')
    .split(/^ {0,8}```.*$/m)
    .map((part, at) => (at % 2 === 0 || part.length < 260 ? part : '\n…\n'))
    .join('')
    .replace(/^\|[-:| ]+\|$|^-{3,}$|^.{0,3}[★─━]{1,2}.*[─━]{5}.?$/gm, '')
    .replace(/^\| ?(.*?) ?\|$/gm, (_, row: string) => `${row.replace(/ *\| */g, ' | ')};`)
    .replace(/^#{1,6} +(.*?):?$/gm, '$1:')
    .replace(/\*\*(?![\s/])([^*\n]{1,300})\*\*/g, '$1')
    .split('\n')
    .filter((line) => line.trim() !== '')
}
