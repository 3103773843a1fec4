import { diffArrays } from 'diff'
import type { Revision } from '../archive/record-kinds'
import type { Part } from './render'

/**
 * What the user changed in a prompt's text, kept by the part it belongs to. So it still applies
 * after other items were ticked or the workspace moved on.
 */

const TOP = { key: 'top', section: 'top' }

/** `kept` are the earlier revisions. Those of items that are ticked off wait for their return. */
export function revisionsOf(
  parts: readonly Part[],
  text: string,
  kept: readonly Revision[],
  unticked: readonly string[],
): Revision[] {
  const drafts = [{ ...TOP, text: null }, ...parts].map((part) => ({
    part,
    lines: [] as string[],
    added: [] as string[],
  }))
  const owners = drafts.flatMap((draft) => draft.part.text?.split('\n').map(() => draft) ?? [])
  let at = 0
  let unpaired: typeof owners = []
  const written = parts.flatMap((part) => part.text.split('\n'))
  for (const { added, removed, value } of diffArrays(written, text.split(/\r?\n/))) {
    if (removed) unpaired = owners.slice(at, (at += value.length))
    else if (!added) {
      for (const line of value) owners[at++]?.lines.push(line)
      unpaired = []
    } else {
      for (const line of value) {
        const [previous, next] = [owners[at - 1] ?? drafts[0], owners[at]]
        const owner = unpaired.shift() ?? (previous === next ? previous : undefined)
        if (owner) owner.lines.push(line)
        else previous?.added.push(line)
      }
    }
  }
  const revisions = drafts.flatMap(({ part: { key, section, text: original }, lines, added }) => {
    const isSame = original === null || (lines.length > 0 && lines.join('\n') === original)
    return isSame && added.length === 0
      ? []
      : { key, section, rewritten: isSame ? null : lines, added }
  })
  const waiting = kept.filter(({ key, rewritten }) => unticked.includes(key) && rewritten !== null)
  return [...revisions, ...waiting.map((revision) => ({ ...revision, added: [] }))]
}

/** Nothing that the user typed is lost: what has no part any more goes to the end of its section. */
export function revised(
  parts: readonly Part[],
  revisions: readonly Revision[],
  unticked: readonly string[],
): string {
  const blocks = [
    { ...TOP, lines: [] as string[] },
    ...parts.map((part) => ({ ...part, lines: [part.text] })),
  ]
  const homeless: Revision[] = []
  for (const revision of revisions) {
    const block = blocks.find(({ key }) => key === revision.key)
    if (block) block.lines = [...(revision.rewritten ?? block.lines), ...revision.added]
    else homeless.push(revision)
  }
  for (const { key, section, rewritten, added } of homeless) {
    const block = blocks.findLast((one) => one.section === section) ?? blocks.at(-1)
    block?.lines.push(...(unticked.includes(key) ? [] : (rewritten ?? [])), ...added)
  }
  return blocks.flatMap(({ lines }) => lines).join('\n')
}
