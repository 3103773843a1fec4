// Baton's own texts come back as prompts when a session is resumed with one. They are not the user's words.

/** The wording by which they are known again. */
export const OWN_WORDING = {
  noteEnd: 'Check the workspace before you go on.',
  sessionLead: 'The session quoted below',
  handoffLead: 'treat it as reference, and trust the workspace over it.',
  task: 'Task',
  request: 'Latest request: ',
  rules: 'Standing rules',
  openTasks: "The agent's open tasks",
}

/** The paragraphs of a prompt that stand under no heading. */
const OWN_PARAGRAPH =
  /^(## |Left out|It ran the tests with |An older handoff, |Before editing, run )/

/** A list item, a quoted block, or a quotation with its lead. */
const OWN_LINE = /^(- |\d+\. |>|\s)|: ".*"$/

interface Said {
  text: string
  /** The rules that the prompt carried over from an earlier session. */
  rules: string[]
}

/** What a prompt of Baton's asks, with what the user typed after it. Null for any other text. */
export function withoutOwnPrompt(text: string): Said | null {
  const [opening = '', ...paragraphs] = text.split(/\n{2,}/)
  const [lead = ''] = opening.split('\n', 1)
  const isNote = lead.startsWith('This session ') && lead.endsWith(OWN_WORDING.noteEnd)
  const isPrompt =
    lead.startsWith('Continue ') &&
    (lead.includes(OWN_WORDING.sessionLead) || lead.endsWith(OWN_WORDING.handoffLead))
  if (!isNote && !isPrompt) return null

  const under = (heading: string): string[] =>
    paragraphs
      .find((one) => one.startsWith(`## ${heading}\n`))
      ?.split('\n')
      .slice(1) ?? []
  // What is typed straight after the paste has no empty line before it.
  const last = paragraphs.findLast((one) => OWN_PARAGRAPH.test(one)) ?? ''
  const added = last
    .split('\n')
    .slice(last.startsWith('## ') ? 2 : 1)
    .filter((line) => !OWN_LINE.test(line) && !OWN_PARAGRAPH.test(line))
  // The earlier task is still the task, and a second crash must not lose it.
  const [request = '', ...context] = [
    ...under(OWN_WORDING.task),
    ...under('Goal'),
    ...under('Next').slice(0, 1),
  ]
  const open = under(OWN_WORDING.openTasks).filter((line) => OWN_LINE.test(line))
  const task = [
    request.replace(OWN_WORDING.request, '').replace(/^"(.*)"$/, '$1'),
    ...context.filter((line) => !added.includes(line)),
    ...(open.length > 0 ? ['Open then:', ...open] : []),
  ].join(' ')
  const typed = [...added, ...paragraphs.filter((one) => !OWN_PARAGRAPH.test(one))]
  return {
    text: [...typed, ...(isPrompt ? [`<pasted>\n# ${task || lead}\n</pasted>`] : [])].join('\n\n'),
    rules: under(OWN_WORDING.rules).flatMap((line) => /^- "(.*)"$/.exec(line)?.[1] ?? []),
  }
}
