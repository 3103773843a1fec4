// Outside git a handoff has no repository to lie in, and is known by its slug.
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { baseName } from '../../../../shared/format/path'
import type { Agreement } from '../../../../shared/models/writing'
import { DAY_MS } from '../../../../shared/time'
import { activeHandoffs } from '../../archive/record-kinds'
import type { Context } from '../../context'
import type { Location } from '../../projects/locate'
import { namesIn } from '../../system/files'
import type { Job } from '../job'
import { slugFrom } from '../slug-words'
import { slugOfFile } from './home'
import { type Pins, SAFE_SLUG } from './pins'

export async function rememberActive(
  { archive }: Context,
  sessionId: string | null,
  file: string,
  { project }: Location,
): Promise<void> {
  if (sessionId === null) return
  await archive.write(() => activeHandoffs.put(archive, sessionId, file, { sessionId, project }))
}

const PIN_LIFE_MS = 7 * DAY_MS
const [FEWEST_WORDS, MOST_WORDS] = [3, 5]
const DATE = /(?<!\d)(?:19|20)\d\d-?(?:0[1-9]|1[0-2])|(?<!\d)\d\d?-\d\d?-(?:19|20)\d\d(?!\d)/

export interface SlugChoice {
  slug: string
  /** It names this work already, so its file is replaced without a question. */
  isOwn: boolean
  others: string[]
  agreements: Agreement[]
  warnings: string[]
}

export function chooseSlug(job: Job, pins: Pins): SlugChoice {
  const { context, folder, target, options, draft, atMs } = job
  const { handoffsDir, home } = context.places
  const known = namesIn(path.join(handoffsDir, 'sessions')).flatMap(
    (name) => /^(.+)\.md$/.exec(name)?.[1] ?? [],
  )
  const active = target.session && activeHandoffs.get(context.archive, target.session)
  const resumed = active ? slugOfFile(context, active) : null
  const pin = pins.byFolder.get(folder)
  const pinned = pin && atMs - pin.updatedMs < PIN_LIFE_MS ? pin.slug : null
  const choice = (slug: string, question: string | null, warnings: string[] = []): SlugChoice => ({
    slug,
    isOwn: slug === resumed || slug === pinned,
    others: known.filter((other) => other !== slug),
    agreements: question === null ? [] : [{ id: 'slug', question }],
    warnings,
  })

  if (options.slug !== null) {
    return choice(
      options.slug,
      null,
      known.includes(options.slug) ? [] : checkNewSlug(options.slug),
    )
  }
  if (resumed !== null) return choice(resumed, null)
  if (pinned !== null) {
    // All sorts of work start in these two folders.
    const isShared = folder === home || folder === path.parse(folder).root
    return choice(pinned, isShared ? `${pinned} was last used in ${folder}. Continue it?` : null)
  }
  const topic = draft.goal ?? draft.nextSteps[0] ?? ''
  const slug = slugFrom([topic, baseName(folder), 'work session notes'], FEWEST_WORDS, MOST_WORDS)
  const instead =
    known.length === 0
      ? ''
      : ` To continue a session instead, give its slug: ${known.slice(0, 5).join(', ')}.`
  return choice(slug, `This folder is not in git. Save the handoff as ${slug}?${instead}`)
}

function checkNewSlug(slug: string): string[] {
  if (!SAFE_SLUG.test(slug) || slug !== slug.toLowerCase() || /_|--|-$/.test(slug)) {
    throw new BatonError('bad-input', `The slug ${slug} is not kebab-case, like fix-tax-rounding.`)
  }
  if (DATE.test(slug)) {
    throw new BatonError(
      'bad-input',
      `The slug ${slug} holds a date. Name the work, since the file is reused.`,
    )
  }
  const words = slug.split('-').length
  return words < FEWEST_WORDS || words > MOST_WORDS
    ? [`A slug should have 3 to 5 words, and ${slug} has ${words}.`]
    : []
}
