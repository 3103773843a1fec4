import type { PathName, Reference } from '../references'
import { code } from '../wording'
import { traced } from './cause'
import { type Finding, holds, mayBeDone } from './finding'
import type { Inquiry } from './inquiry'
import type { Statement } from './statement'

const SAMPLED_FILES = 5

/** `folder` ends with a slash, and had files then or has them now. */
export async function checkFolder(
  inquiry: Inquiry,
  { isOpen, reportsWork }: Statement,
  { intent, written, path }: Reference<PathName>,
  folder: string,
): Promise<Finding | null> {
  const { tree, past } = inquiry
  const name = code(folder)
  const changed = [...past.changed].filter((file) => file.startsWith(folder))
  const filesNow =
    changed.length === 0 ? null : [...tree.paths].filter((file) => file.startsWith(folder))
  const wasThere = !filesNow || filesNow.some(past.has) || changed.some(past.has)
  const isThere = !filesNow || filesNow.length > 0
  if (wasThere && isThere)
    return intent === 'removes' && !isOpen ? null : holds(`${name} is still there.`)

  const paths = changed.slice(0, SAMPLED_FILES)
  if (isThere) {
    const cause = await traced(inquiry, {
      fact: `${name} exists now`,
      verb: 'Added',
      paths,
      wasTrue: (source) => !source,
    })
    if (intent === 'removes') return isOpen ? null : { verdict: 'broken', ...cause }
    return isOpen && (!reportsWork || intent === 'adds')
      ? mayBeDone(cause)
      : holds(`${name} is there.`)
  }

  const successor = await newFolderOf(inquiry, folder, paths)
  if (successor?.endsWith(`/${path.replace(/\/$/, '')}/`))
    return holds(`${code(successor)} is still there.`)
  const fact = successor ? `${name} is now ${code(successor)}` : `${name} is gone`
  const cause = await traced(inquiry, {
    fact,
    verb: successor ? 'Moved' : 'Deleted',
    paths,
    wasTrue: Boolean,
  })
  if (intent === 'removes') return isOpen ? mayBeDone(cause) : holds(`${name} is absent.`)
  return successor
    ? { verdict: 'changed', ...cause, move: { from: written, to: successor } }
    : { verdict: 'broken', ...cause }
}

async function newFolderOf(
  { successorOf }: Inquiry,
  folder: string,
  files: string[],
): Promise<string | null> {
  for (const file of files) {
    const [inside, moved] = [file.slice(folder.length), (await successorOf(file))?.path]
    if (moved?.endsWith(`/${inside}`)) return moved.slice(0, -inside.length)
  }
  return null
}
