import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { AGENTS } from '../../../shared/agents'
import type { Output } from '../../../shared/contract'
import { isAgentsItem } from '../../../shared/format/conversation'
import { printable } from '../../../shared/format/printable'
import { formatClock, formatDate } from '../../../shared/format/time'
import type { ConversationItem, Rewound } from '../../../shared/models/conversation'
import type { Session } from '../../../shared/models/session'
import { rewoundAround } from '../../../shared/rewound'
import type { Context } from '../context'
import { type SessionRow, subagentFiles } from '../db/sessions'
import { hideSecrets } from '../secrets'
import { knownSecrets } from '../sources/known-secrets'
import { bytesInMemory } from '../system/byte-source'
import { refuseExisting, writeNewFile } from '../system/new-file'
import { conversationPage, toSubagent, WHOLE_ITEM_CHARS } from './conversation'
import { escapeMarkdown, itemMarkdown } from './item-markdown'
import { rewoundStretches } from './rewound'
import { toSession } from './view'

const PAGE_ITEMS = 50

/** Writes one file: the conversation, then each subagent's. Secrets are hidden as in the window. */
export async function exportMarkdown(
  context: Context,
  row: SessionRow,
  folder: string,
): Promise<Output<'sessions.exportMarkdown'>> {
  const file = path.join(folder, `${row.sessionId.replace(/[^\w-]/g, '_')}.md`)
  refuseExisting([file])
  const known = await knownSecrets(context, { session: row.sessionId })
  const session = await toSession(context, row)
  const [title, facts, subagents] = await hideSecrets(
    [
      session.title ?? 'Untitled session',
      sessionFacts(session),
      subagentFiles(context.mirror, row).map(toSubagent),
    ] as const,
    known,
  )
  const { speaker } = AGENTS[session.agent]

  const blocks = [`# ${escapeMarkdown(title)}`, escapeMarkdown(facts)]
  async function addConversation(subagent: string | null, rewound: Rewound[]): Promise<void> {
    let previous: ConversationItem | undefined
    for await (const item of allItems(context, session.id, subagent)) {
      const isDelegated = subagent !== null || item.isInlineSubagent
      const [asker, answerer] = isDelegated ? [speaker, 'Subagent'] : ['You', speaker]
      const opensTurn = isAgentsItem(item) && !isAgentsItem(previous)
      if (item.kind === 'prompt' || opensTurn) {
        const parts = [
          opensTurn ? answerer : asker,
          item.at && dateAndTime(item.at),
          rewoundAround(rewound, item.seq) && 'rewound',
        ]
        blocks.push(`## ${parts.filter(Boolean).join(' · ')}`)
      }
      blocks.push(itemMarkdown(item, session.cwd))
      previous = item
    }
  }
  await addConversation(null, await rewoundStretches(context, row))
  for (const subagent of subagents) {
    blocks.push(`# Subagent: ${escapeMarkdown(subagent.title ?? subagent.id)}`)
    await addConversation(subagent.id, [])
  }

  const text = `${printable(blocks.filter(Boolean).join('\n\n'))}\n`
  await writeNewFile(file, bytesInMemory(Buffer.from(text)))
  return { paths: [file], warnings: [] }
}

const dateAndTime = (at: string): string => `${formatDate(at)} ${formatClock(at)}`

function sessionFacts({ agent, id, project, branch, startedAt }: Session): string {
  return [
    `${AGENTS[agent].product} session ${id}`,
    project && path.basename(project),
    branch,
    startedAt && dateAndTime(startedAt),
  ]
    .filter(Boolean)
    .join(' · ')
}

async function* allItems(
  context: Context,
  id: Session['id'],
  subagent: string | null,
): AsyncGenerator<ConversationItem> {
  const request = { id, subagent, limit: PAGE_ITEMS, maxChars: WHOLE_ITEM_CHARS }
  for (let after: number | undefined = -1; after !== undefined;) {
    const { items } = await conversationPage(context, { ...request, position: { after } })
    yield* items
    await setImmediate()
    after = items.at(-1)?.seq
  }
}
