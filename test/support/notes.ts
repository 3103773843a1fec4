// Files as the hooks of the notes dialect write them.

const PLACEHOLDER = `<!-- HANDOFF_PLACEHOLDER: keep until /handoff replaces this block -->

_These lines stand in for the Notes,
until a session writes them._`

export function hookHandoff({
  sessionId = '',
  notes = PLACEHOLDER,
  rules = '<!-- HANDOFF_RULES_PLACEHOLDER: none yet -->',
}) {
  return `# shop — session handoff (auto-generated)

**Generated:** ${new Date().toISOString().slice(0, 10)} 23:59 UTC
${sessionId && `\n<!-- HANDOFF_WRITER: sid=${sessionId} t=1770000000 -->\n`}
---

## Repo: shop

**Branch:** \`main\` (main)

### Working tree

_clean_

<!-- HANDOFF_BIND_BEGIN -->
## Rules (fences — carried into the next session)

${rules}
<!-- HANDOFF_BIND_END -->

---

## Notes from this session

${notes}
<!-- HANDOFF_SKEL_HMAC: ${'a'.repeat(64)} -->
<!-- HANDOFF_HMAC: ${'b'.repeat(64)} -->
`
}

interface Turn {
  user: string
  assistant: string
  calls?: readonly (readonly [tool: string, input: object])[]
  result?: string
}

export function turnLog(turns: Turn[]) {
  const blocks = turns.map(({ user, assistant, calls = [], result }, at) => [
    `## Turn at 2026-02-01 10:0${at}:00 UTC`,
    `**User:**\n\n${user}`,
    calls.length > 0 && '**Tool calls:**',
    calls
      .map(([tool, input]) => `- \`${tool}\` — ${JSON.stringify(input).slice(0, 300)}`)
      .join('\n'),
    result && `**Tool result** (\`toolu_1\`):\n\n\`\`\`\n${result}\n\`\`\``,
    `**Assistant:**\n\n${assistant}`,
    '---',
  ])
  return ['# Raw session dump', '**Session ID:** `lost`', ...blocks.flat()]
    .filter(Boolean)
    .join('\n\n')
}
