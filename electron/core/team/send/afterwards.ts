import path from 'node:path'
import { formatCount } from '../../../../shared/format/amount'
import type { RepoState } from '../../../../shared/models/team'
import type { Delivery } from '../../archive/record-kinds'
import { readHeader } from '../../dialects/team/header'
import { withCommit, withRepoRow } from '../../dialects/team/write'
import { hideFromTeam } from '../secrets'
import { ifAllowed, isAllowed } from '../consents'
import { readHandoffText } from '../inbox/handoff-file'
import { ensurePullRequest, findPullRequest, mergePullRequest, openGh } from '../services/github'
import { citedFiles, publish } from '../services/pages'
import { pageRouteOf } from '../services/routes'
import { troubleOf } from '../trouble'
import { repositoryFinder } from '../workspace/repositories'
import { type Team, withLock } from '../workspace/team'
import { changeDelivery, findDelivery } from './deliveries'
import { saveCore, type SavedCore, unsavedBranch } from './save-core'
import { editHandoff, pushHandoff } from './share'

const MAX_CITED_PAGES = 20
const PR_FATES = {
  open: 'awaits review',
  queued: 'merges when its checks pass',
  merged: 'is merged',
}

/** What follows the card. The core is saved once: a retry days later must not commit newer work. */
export function followUp(team: Team, id: string, mayPush: boolean): Promise<void> {
  return withLock(team, 'core', async () => {
    const delivery = findDelivery(team, id)
    if (delivery.isDismissed) return
    const isFirst = delivery.afterwards === null
    const [pages, core] = await Promise.all([
      delivery.hasCitedPages ? [] : publishCited(team, delivery),
      isFirst ? handleCore(team, delivery) : { lines: [], saved: null },
    ])
    const afterwards = [...(delivery.afterwards ?? []), ...pages, ...core.lines]
    await changeDelivery(team, id, { afterwards })
    if (delivery.push.state === 'done' && (mayPush || (await isAllowed(team, 'push')))) {
      await backfill(team, delivery, core.saved).catch((error: unknown) =>
        troubleOf(team, 'Pull-request numbers were not added', error),
      )
    }
  })
}

/** One level deep: what these pages cite is not followed. */
async function publishCited(team: Team, { id, file, artifactUrl }: Delivery): Promise<string[]> {
  const route = ifAllowed(team, 'publish', pageRouteOf(team))
  if (!route || artifactUrl === null) return []
  const cited = citedFiles(readHandoffText(team, file)).filter((other) => other !== file)
  const lines: string[] = []
  for (const other of cited.slice(0, MAX_CITED_PAGES)) {
    try {
      const markdown = readHandoffText(team, other)
      const topic = await hideFromTeam(team, readHeader(markdown).topic ?? path.basename(other))
      const url = await publish(team, route, { file: other, markdown, topic, briefing: '' })
      lines.push(`Published memory/${other}: ${url}`)
    } catch (error) {
      lines.push((await troubleOf(team, `memory/${other} was not published`, error)).message)
    }
  }
  await changeDelivery(team, id, { hasCitedPages: true })
  const left = cited.length - MAX_CITED_PAGES
  return left > 0 ? [...lines, `${formatCount(left, 'more cited file')} not published.`] : lines
}

async function handleCore(
  team: Team,
  { folder: sentFrom, card }: Delivery,
): Promise<{ lines: string[]; saved: SavedCore | null }> {
  const { name, base } = team.config.core
  const folder = team.isOwnClone ? null : repositoryFinder(team, sentFrom)(name)
  const title = `Handoff: ${card.topic}`
  let saved: SavedCore | null = null
  try {
    const from =
      folder && (await isAllowed(team, 'save-core')) && (await unsavedBranch(team, folder))
    if (!folder || !from) return { lines: [], saved }
    saved = await saveCore(team, folder, from, title)
    const gh = openGh(team, folder)
    const done = `Saved ${name} on ${saved.branch}`
    if (!gh) return { lines: [`${done}. Without gh, no pull request was opened.`], saved }
    const body = `Work in progress, saved with a handoff by ${team.me.name}.`
    const pr = await ensurePullRequest(gh, { branch: saved.branch, base, title, body })
    saved = { ...saved, pr }
    const mayMerge = saved.isMarkdownOnly && (await isAllowed(team, 'auto-merge'))
    const fate = PR_FATES[mayMerge ? await mergePullRequest(gh, pr) : 'open']
    return { lines: [`${done}. PR #${pr} ${fate}.`], saved }
  } catch (error) {
    const what = saved ? `Saved ${name} on ${saved.branch}` : `The work in ${name} stays local`
    return { lines: [(await troubleOf(team, what, error)).message], saved }
  }
}

/** Adds pull-request numbers to Repo State, and the branch and commit that the core's work became. */
async function backfill(team: Team, delivery: Delivery, saved: SavedCore | null): Promise<void> {
  const { id, card, folder } = delivery
  const { githubOrg, core } = team.config
  const mayAsk = await isAllowed(team, 'pull-requests')
  const find = repositoryFinder(team, folder)

  async function completed(before: RepoState): Promise<RepoState> {
    const hasMoved = saved?.from === before.branch && before.repo === core.name
    const row = hasMoved ? { ...before, branch: saved.branch, pr: saved.pr } : before
    const cwd = find(row.repo)
    const gh = mayAsk && row.pr === null && cwd ? openGh(team, cwd) : null
    if (!gh) return row
    const pr = await findPullRequest(gh, githubOrg && `${githubOrg}/${row.repo}`, row.branch).catch(
      (error: unknown) =>
        troubleOf(team, `No pull request for ${row.repo}`, error).then(() => null),
    )
    return { ...row, pr }
  }

  const repos = await Promise.all(card.repos.map(completed))
  const commits = card.commits.map((one) =>
    saved?.from === one.branch && one.repo === core.name
      ? { ...one, branch: saved.branch, commit: saved.commit, hasUncommitted: false }
      : one,
  )
  if (JSON.stringify([repos, commits]) === JSON.stringify([card.repos, card.commits])) return
  await editHandoff(team, id, (text) => {
    const withRows = card.repos.reduce(
      (edited, row, at) => withRepoRow(edited, row, repos[at] ?? row),
      text,
    )
    return card.commits.reduce(
      (edited, one, at) => withCommit(edited, one, commits[at] ?? one),
      withRows,
    )
  })
  await changeDelivery(team, id, { card: { ...card, repos, commits } })
  await pushHandoff(team, id, `Backfill PR numbers for handoff: ${card.topic}`)
}
