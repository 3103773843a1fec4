import path from 'node:path'
import { formatDate } from '../../../../shared/format/time'
import { DAY_MS } from '../../../../shared/time'
import type { Context } from '../../context'
import { readSmallFile } from '../../system/files'
import { asText, parseObject } from '../../transcripts/json'
import { applyChanges, rewriting, seeFile } from '../files'
import { readConfig } from './config'

const TIME_LIMIT_MS = 3000
const VERSION = /^v?(\d{1,9})\.(\d{1,9})\.(\d{1,9})(?:-([\w.-]{1,40}))?(?:\+[\w.-]{1,40})?$/

/** One line if the skill has a newer release. Null otherwise, and after any failure. */
export async function checkForSkillUpdate(context: Context): Promise<string | null> {
  const { settings, places, clock } = context
  const skill = path.join(places.home, '.claude', 'skills', 'handoff')
  const installed = settings.checkSkillUpdates ? installedVersion(skill) : null
  if (installed === null) return null
  try {
    const { isEnabled, repo, throttleDays } = readConfig(context).updateCheck
    const record = seeFile(skill, '.update-check.json', 'anywhere')
    const lastDay = asText(parseObject(record.bytes?.toString() ?? '')?.['date']) ?? ''
    const today = formatDate(clock())
    if (!isEnabled || Date.parse(today) - Date.parse(lastDay) <= throttleDays * DAY_MS) return null

    const tag = await latestTag(context, repo)
    const json = `${JSON.stringify({ date: today, latest_tag: tag })}\n`
    applyChanges([rewriting(record, json, 'Records the check')])
    return isNewer(tag, installed)
      ? `The handoff skill ${tag} is out, and you have ${installed}. To update, run \`git pull\` and then \`./install.sh\` in its clone.`
      : null
  } catch (error) {
    context.log.error('Could not check for a newer handoff skill', error)
    return null
  }
}

function installedVersion(skill: string): string | null {
  const [, frontMatter = ''] = (readSmallFile(path.join(skill, 'SKILL.md')) ?? '').split(
    /^---\r?$/m,
  )
  return /^[ \t]*version: *["']?([\w.+-]+)/m.exec(frontMatter)?.[1] ?? null
}

async function latestTag({ settings, signal }: Context, repo: string): Promise<string> {
  const response = await fetch(
    `${settings.skillUpdateApi.replace(/\/$/, '')}/repos/${repo}/releases/latest`,
    {
      headers: { accept: 'application/vnd.github+json', 'user-agent': 'baton' },
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]),
    },
  )
  const tag = asText(parseObject(await response.text())?.['tag_name'])
  if (!response.ok || tag === null)
    throw new Error(`The answer has status ${response.status} and no tag.`)
  return tag
}

function isNewer(tag: string, installed: string): boolean {
  const [latest, own] = [VERSION.exec(tag), VERSION.exec(installed)]
  if (!latest || !own) return false
  const difference = [1, 2, 3].map((at) => Number(latest[at]) - Number(own[at])).find(Boolean)
  if (difference !== undefined) return difference > 0
  // A pre-release comes before its release.
  const [latestLabel, ownLabel] = [latest[4], own[4]]
  if (latestLabel === undefined || ownLabel === undefined) return ownLabel !== undefined
  return latestLabel.localeCompare(ownLabel, 'en', { numeric: true }) > 0
}
