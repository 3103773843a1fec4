// The bundle dialect's three tools. Their names, arguments and keys are that dialect's.
import { z } from 'zod'
import { type BundleSource, ExportOptions } from '../../../shared/contract/bundles'
import { BatonError } from '../../../shared/errors'
import { brief, MAX_CHARS, Offset, QUOTED, textPageOf } from '../answers'
import { callersSession, type Desk, sessionNamed, sessionsHere } from '../desk'
import { Id, tool } from '../tool'

const Source = z.object({
  session_id: Id.optional().describe("Left out, your own session, else this project's latest work"),
  handoff_id: Id.optional().describe('A handoff to use instead of a session'),
})

async function sourceOf(desk: Desk, given: z.infer<typeof Source>): Promise<BundleSource> {
  if (given.session_id !== undefined) {
    return { session: (await sessionNamed(desk, given.session_id)).id }
  }
  if (given.handoff_id !== undefined) {
    await desk.refresh('all')
    return { handoff: (await desk.call('handoffs.get', { id: given.handoff_id })).summary.id }
  }
  const own = await callersSession(desk)
  return own ? { session: own } : { folder: desk.folder }
}

/** An export goes into the project of its source. */
async function refuseOtherProjects(desk: Desk, source: BundleSource): Promise<void> {
  if ('folder' in source) return
  const project = desk.folder
  const [id, here] =
    'session' in source
      ? [source.session, await sessionsHere(desk)]
      : [source.handoff, await desk.call('handoffs.list', { project, versions: true })]
  if (here.some((one) => one.id === id)) return
  throw new BatonError('refused', `${id} is of another project, where this server does not write.`)
}

export const bundleTools = {
  generate_handoff: tool({
    description:
      "Packs a session's conclusions into a bundle for the next agent: problem, summary, next action, decisions and memories, without scratch reasoning.",
    input: Source.extend({
      format: z
        .enum(['json', 'markdown'])
        .default('json')
        .describe('A bundle too large for one answer comes as pages of Markdown'),
      offset: Offset,
    }),
    writes: false,
    async run(desk, { format, offset, ...given }) {
      const source = await sourceOf(desk, given)
      const { bundle, markdown } = await desk.call('bundles.generate', { source })
      const isWhole = format === 'json' && JSON.stringify(bundle).length <= MAX_CHARS
      if (isWhole) return { ...QUOTED, ...bundle }
      const { session_id, summary, next_action } = bundle
      const lead = { session_id, summary: brief(summary), next_action: brief(next_action) }
      return { ...QUOTED, ...lead, ...textPageOf(markdown, offset) }
    },
  }),

  export_session: tool({
    description:
      "Writes a session's bundle or its memories to a file in this project's memory-bank folder. It replaces an earlier export, and no other file. tags is a,b or a|b for any, a&b for all.",
    input: ExportOptions.extend(Source.shape),
    writes: true,
    async run(desk, { session_id, handoff_id, ...options }) {
      const source = await sourceOf(desk, { session_id, handoff_id })
      await refuseOtherProjects(desk, source)
      const { path, ...exported } = await desk.call('bundles.export', { ...options, source })
      return exported
    },
  }),

  analyze_session: tool({
    description: "Counts a session's thoughts, memories, branches, decisions and packages.",
    input: Source,
    writes: false,
    run: async (desk, given) =>
      desk.call('bundles.analyze', { source: await sourceOf(desk, given) }),
  }),
}
