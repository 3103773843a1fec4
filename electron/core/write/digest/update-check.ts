import path from 'node:path'
import isGreater from 'semver/functions/gt.js'
import validVersion from 'semver/functions/valid.js'
import { formatDate } from '../../../../shared/format/time'
import { DAY_MS } from '../../../../shared/time'
import type { Context } from '../../context'
import { readSmallFile } from '../../system/files'
import { asText, parseObject } from '../../system/json'
import { applyChanges, objectIn, rewriting, seeFile } from '../files'
import { readConfig } from './config'

const TIME_LIMIT_MS = 3000
/** The tag is the server's word, and an agent is shown it. */
const MAX_TAG_CHARS = 60

/** One line if the skill has a newer release. Null otherwise, and after any failure. */
export async function checkForSkillUpdate(context: Context): Promise<string | null> {
  const { settings, places, clock } = context
  const skill = path.join(places.home, '.claude', 'skills', 'handoff')
  const installed = settings.checkSkillUpdates ? installedVersion(skill) : null
  if (installed === null) return null
  try {
    const { isEnabled, repo, throttleDays } = readConfig(context).updateCheck
    const record = seeFile(skill, '.update-check.json', 'anywhere')
    const lastDay = asText(objectIn(record)?.['date']) ?? ''
    const today = formatDate(clock())
    if (!isEnabled || Date.parse(today) - Date.parse(lastDay) <= throttleDays * DAY_MS) return null

    const tag = await latestTag(context, repo)
    const json = `${JSON.stringify({ date: today, latest_tag: tag })}\n`
    await applyChanges([rewriting(record, json, 'Records the check')])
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
  const areVersions = [tag, installed].every((version) => validVersion(version))
  return areVersions && tag.length <= MAX_TAG_CHARS && isGreater(tag, installed)
}
