import { createHash } from 'node:crypto'
import { printable } from '../../../../shared/format/printable'
import type { TeamCard } from '../../../../shared/models/team'
import { hideFromTeam } from '../secrets'
import type { Team } from '../workspace/team'
import { post, serverUrl, ServiceError } from './http'
import { leadOf } from './notices'
import type { PageRoute } from './routes'

export interface Page extends Pick<TeamCard, 'topic' | 'briefing'> {
  /** From `memory/`. */
  file: string
  markdown: string
}

const LIMIT_MS = 15_000
const DESCRIPTION = { lines: 2, characters: 200 }
const MAX_URL_LENGTH = 2000
const CITATION = /`memory\/([^`\n]{1,300}\.md)`/g

/** The Markdown files that a text cites in backticks, from `memory/`. */
export const citedFiles = (markdown: string): string[] => [
  ...new Set([...markdown.matchAll(CITATION)].map(([, file = '']) => file)),
]

/** A self-contained page, with secrets hidden. */
export async function renderPage(team: Team, title: string, markdown: string): Promise<string> {
  const { writePage } = await import('../../dialects/team/page')
  return writePage(...(await hideFromTeam(team, [printable(title), printable(markdown)] as const)))
}

/** Returns the page's address. */
export async function publish(team: Team, route: PageRoute, page: Page): Promise<string> {
  const html = await renderPage(team, page.topic, page.markdown)
  const form = new FormData()
  form.set('file', new Blob([html], { type: 'text/html' }), 'handoff.html')
  form.set('artifact_type', 'handoff')
  form.set('title', page.topic)
  form.set('author', team.me.author)
  form.set('description', leadOf(page.briefing, DESCRIPTION))
  if (route.via === 'gateway') form.set('artifact_id', artifactIdOf(page))

  const { url } = await post({
    ...(route.via === 'gateway'
      ? { url: `${route.url}/api/artifacts/publish`, key: route.key }
      : { url: `${route.url}/api/artifacts/share` }),
    body: form,
    limitMs: LIMIT_MS,
    signal: team.context.signal,
  })
  const link = typeof url === 'string' && URL.canParse(url) ? new URL(url) : null
  if (link && serverUrl(link.origin) && link.href.length <= MAX_URL_LENGTH) return link.href
  throw new ServiceError(`${new URL(route.url).host} answered without a usable link`, 200)
}

/** The same for the same page, so that publishing again replaces it. */
const artifactIdOf = ({ file, markdown }: Page): string =>
  createHash('sha256').update(`${file}\0${markdown}`).digest('hex').slice(0, 32)
