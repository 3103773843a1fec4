import path from 'node:path'
import { type Command, Option } from 'commander'
import { BatonError } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import type { HandoffId, SessionId } from '../../../shared/models/basics'
import type { ConversationItem } from '../../../shared/models/conversation'
import { rewoundAround } from '../../../shared/rewound'
import { findEntry, findSession, kindOf, parseCount, parseNonEmpty } from '../arguments'
import { colours } from '../output/colours'
import { itemLines, sessionHeading } from '../output/conversation'
import { handoffLines } from '../output/handoff'
import { outlineLines } from '../output/history'
import { oneLine, print, printLines, tell, toJson } from '../output/streams'
import { actOnCore, type Run } from '../run'

const PAGE_ITEMS = 50
const MAX_CHARS = 2_000_000

interface Options {
  full?: boolean
  outline?: true
  request?: number
}

export function define(command: Command): void {
  command
    .description("print a handoff, or a session's conversation")
    .argument('<file|id>', 'a handoff file, or the start of an id', parseNonEmpty)
    .option('--full', 'unfold tool calls, thinking and summaries')
    .addOption(
      new Option('--outline', "list a session's requests, each with what came of it").conflicts(
        'full',
      ),
    )
    .addOption(
      new Option('--request <number>', 'print only this request of the outline, with its work')
        .argParser(parseCount)
        .conflicts('outline'),
    )
  actOnCore(command, async (run, target: string, { full = false, outline, request }: Options) => {
    if (outline) return showOutline(run, await findSession(run, target))
    if (request !== undefined)
      return showRequest(run, await findSession(run, target), request, full)
    const kind = kindOf(target)
    if (kind === 'folder') {
      const message = `${target} is a folder. For the ids of its handoffs: baton handoffs --project ${target}`
      throw new BatonError('bad-input', message)
    }
    if (kind !== 'id') return showFile(run, path.resolve(target))
    const entry = await findEntry(run, target)
    if ('handoff' in entry) return showHandoff(run, entry.handoff)
    return run.isJson
      ? showSessionAsJson(run, entry.session)
      : showSession(run, entry.session, full)
  })
}

async function showFile(run: Run, file: string): Promise<void> {
  const content = await run.call('handoffs.readFile', { path: file })
  await run.answer({ path: file, ...content }, () =>
    handoffLines(content, run.tilde(file), run.now()),
  )
}

async function showHandoff(run: Run, id: HandoffId): Promise<void> {
  const { summary, content, ...rest } = await run.call('handoffs.get', { id })
  await run.answer({ ...summary, ...content, ...rest }, () =>
    handoffLines(content, run.tilde(summary.path), run.now()),
  )
}

async function showSession(run: Run, id: SessionId, isFull: boolean): Promise<void> {
  const { session, subagents, warnings } = await run.call('sessions.get', { id })
  await printLines(sessionHeading(session, session.cwd && run.tilde(session.cwd), run.now()))
  const rewound = await run.call('sessions.rewound', { id })
  for (const subagent of [null, ...subagents]) {
    if (subagent) {
      await printLines([
        '',
        colours.bold(oneLine(`── Subagent: ${subagent.title ?? subagent.id} ──`)),
      ])
    }
    const style = { isFull, asker: subagent ? 'Brief' : 'You', cwd: session.cwd }
    const lines = (item: ConversationItem): string[] => [
      ...(!subagent && item.kind === 'prompt' && rewoundAround(rewound, item.seq)
        ? ['', colours.yellow('── The user took back this request and its work ──')]
        : []),
      ...itemLines(item, style),
    ]
    for await (const items of pages(run, id, subagent?.id ?? null)) {
      if (!(await printLines(items.flatMap(lines)))) return
    }
  }
  for (const warning of warnings) tell(`${warning.path}: ${warning.message}`)
}

async function showOutline(run: Run, id: SessionId): Promise<void> {
  const { session, warnings } = await run.call('sessions.get', { id })
  const requests = await run.call('history.outline', { id })
  const name = oneLine(session.shortId)
  await run.answer({ ...session, requests }, () => [
    ...sessionHeading(session, session.cwd && run.tilde(session.cwd), run.now()),
    ...outlineLines(requests, run.now()),
    '',
    colours.dim(`Read one with: baton show ${name} --request N`),
    colours.dim(`For a prompt as of one: baton recover ${name} --as-of N`),
  ])
  for (const warning of warnings) tell(`${warning.path}: ${warning.message}`)
}

async function showRequest(
  run: Run,
  id: SessionId,
  number: number,
  isFull: boolean,
): Promise<void> {
  const { session } = await run.call('sessions.get', { id })
  const requests = await run.call('history.outline', { id })
  const [request, next] = requests.slice(number - 1)
  if (!request) {
    const message = `There is no request ${number}: the session has ${formatCount(requests.length, 'request')}.`
    throw new BatonError('not-found', message)
  }
  const rewound = await run.call('sessions.rewound', { id })
  const conversation: ConversationItem[] = []
  for await (const items of pages(run, id, null, request.anchor.seq - 1)) {
    const own = items.filter(({ seq }) => seq < (next?.anchor.seq ?? Infinity))
    conversation.push(...own.filter(({ seq }) => !rewoundAround(rewound, seq)))
    if (own.length < items.length) break
  }
  await run.answer({ ...request, conversation }, () =>
    conversation.flatMap((item) => itemLines(item, { isFull, asker: 'You', cwd: session.cwd })),
  )
}

/** One JSON value, written in pieces so that a session of any size fits in memory. */
async function showSessionAsJson(run: Run, id: SessionId): Promise<void> {
  const { session, subagents, ...rest } = await run.call('sessions.get', { id })
  const printConversation = async (fields: object, subagent: string | null): Promise<void> => {
    await print(`${toJson(fields).replace(/\n}$/, '')},\n"conversation": [`)
    let separator = '\n'
    for await (const items of pages(run, id, subagent)) {
      if (!(await print(separator + items.map(toJson).join(',\n')))) return
      separator = ',\n'
    }
    await print(']')
  }

  const rewound = await run.call('sessions.rewound', { id })
  await printConversation({ ...session, ...rest, rewound }, null)
  await print(',\n"subagents": [')
  for (const subagent of subagents) {
    await printConversation(subagent, subagent.id)
    await print(subagent === subagents.at(-1) ? '}' : '},\n')
  }
  await print(']}\n')
}

async function* pages(
  run: Run,
  id: SessionId,
  subagent: string | null,
  after = -1,
): AsyncGenerator<ConversationItem[]> {
  const request = { id, subagent, limit: PAGE_ITEMS, maxChars: MAX_CHARS }
  let page = await run.call('sessions.conversation', { ...request, position: { after } })
  for (let last = page.items.at(-1); last; last = page.items.at(-1)) {
    yield page.items
    if (!page.hasLater) return
    page = await run.call('sessions.conversation', { ...request, position: { after: last.seq } })
  }
}
