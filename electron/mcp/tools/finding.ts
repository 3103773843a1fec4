import { z } from 'zod'
import { brief, Limit, Offset, pageOf, QUOTED } from '../answers'
import { tool } from '../tool'

const MAX_HITS = 1000

export const findingTools = {
  list_projects: tool({
    description: 'Lists the projects that have sessions or handoffs, the most active first.',
    input: z.object({ offset: Offset, limit: Limit }),
    writes: false,
    async run(desk, page) {
      await desk.refresh('all')
      const projects = (await desk.call('projects.list', { tasks: 'all' })).map((project) => ({
        path: project.path,
        name: project.name,
        branch: project.branch,
        last_active_at: project.lastActiveAt,
        next_step: brief(project.nextStep),
        sessions: project.sessionCount,
        handoffs: project.handoffCount,
      }))
      return { ...QUOTED, ...pageOf(projects, page) }
    },
  }),

  search: tool({
    description:
      'Searches all sessions and handoffs, best first. Pass a hit to read_session (with around) or read_handoff.',
    input: z.object({
      query: z
        .string()
        .max(2000)
        .describe(
          'Words or a question, "an exact phrase", and the filters project: session: branch: file: kind: before: after:',
        ),
      offset: Offset.pipe(z.number().max(MAX_HITS)),
      limit: Limit,
    }),
    writes: false,
    async run(desk, { query, ...page }) {
      await desk.refresh('all')
      // One more than the page shows whether another follows.
      const limit = page.offset + page.limit + 1
      const { hits, notes } = await desk.call('search.query', { query, limit })
      const found = hits.map((hit) => ({
        kind: hit.kind,
        id: hit.id,
        project: hit.project,
        title: brief(hit.title),
        snippet: brief(hit.snippet),
        found_in: hit.foundIn,
        at: hit.at,
        missing_words: hit.missingWords.length > 0 ? hit.missingWords : undefined,
        ...(hit.kind === 'session'
          ? { around: hit.anchor?.seq, subagent: hit.anchor?.subagent ?? undefined }
          : { path: hit.handoff.path, line: hit.line }),
      }))
      return { ...QUOTED, notes, ...pageOf(found, page) }
    },
  }),
}
