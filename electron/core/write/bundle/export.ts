import path from 'node:path'
import type { ExportOptions } from '../../../../shared/contract/bundles'
import { BatonError } from '../../../../shared/errors'
import type { Bundle } from '../../../../shared/models/bundle'
import type { Context } from '../../context'
import { writeExport } from '../../dialects/bundle/export'
import { seeFile } from '../files'
import type { Place } from '../job'
import { oldHandoffIn } from '../replacing'
import { carryOut, exclusively } from '../save'
import { BANK } from './plan'

/** What the memory bank keeps for itself, and anything that leads out of it. */
const NO_EXPORT_NAME = /^(?:index\.md$|sessions\/|memories\/|\/|[a-z]:)|(?:^|\/)\.|\/$|\p{Cc}/iu

/** Answers with the file's path. */
export function exportBundle(
  context: Context,
  place: Place,
  bundle: Bundle,
  options: ExportOptions,
): Promise<string> {
  const name = options.filename
    .replaceAll('\\', '/')
    .replace(`${BANK}/`, (folder, at: number) => (at === 0 ? '' : folder))
  if (NO_EXPORT_NAME.test(name)) {
    throw new BatonError(
      'bad-input',
      `${options.filename} is no name for an export in ${path.join(place.worktree, BANK)}.`,
    )
  }
  return exclusively(context, async () => {
    const file = seeFile(place.worktree, `${BANK}/${name}`, 'inside')
    const old = oldHandoffIn(context, file)
    if (old && old.content.dialect !== 'bundle' && old.text.trim() !== '[]') {
      const message = `${file.path} exists already and is no export. Choose another name.`
      throw new BatonError('conflict', message, { path: file.path })
    }
    const bytes = Buffer.from(writeExport(bundle, options))
    await carryOut(context, place, [{ file, bytes, reason: 'The export', keepsReplaced: true }])
    return file.path
  })
}
