/** A desk for the digest dialect, and its files in the home folder. */
import { type Desk, SOME_WORK, writingDesk } from './writing'

export const H = '.claude/handoffs'

export const open = (clock?: () => number) => writingDesk('digest', clock)
export const entriesOf = (desk: Desk) =>
  desk
    .read(`${H}/index.md`)
    .split('\n')
    .filter((line) => /^- \d/.test(line))
export const configure = (desk: Desk, config: object) =>
  desk.put({ [`${H}/config.json`]: JSON.stringify(config) })
export const pinsOf = (desk: Desk) => JSON.parse(desk.read(`${H}/.active.json`))
export const pin = (desk: Desk, folder: string, slug: string, ageMs = 0) =>
  desk.put({
    [`${H}/.active.json`]: JSON.stringify({
      [folder]: { slug, updated: new Date(Date.now() - ageMs) },
    }),
  })
export const outsideGit = (desk: Desk, slug?: string, goal = SOME_WORK.goal) =>
  desk.write({ folder: desk.plain, options: { slug }, draft: { ...SOME_WORK, goal } })
