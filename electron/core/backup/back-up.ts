import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import memoize from 'memoize'
import type { Output } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { backUpDatabase, removeDamagedBackups } from '../archive/backups'
import { mendingFolder } from '../archive/check-copy'
import { mergeForgetMarks } from '../archive/merge'
import type { Archive } from '../archive/open'
import { purgeArchive } from '../archive/purge'
import { owedScrubs, owedWork, removedPlaces, restorations } from '../archive/record-kinds'
import { setAsidePath } from '../archive/restore-database'
import type { Context } from '../context'
import { transferLockPath } from '../ingest/scrub'
import { worktreesByProject } from '../projects/activity'
import { identifyRepositories } from '../projects/clones'
import { isExcludedFolder } from '../projects/exclusions'
import { scan } from '../sync/refresh'
import {
  errorCode,
  fileError,
  OWNER_ONLY_FILE,
  OWNER_ONLY_FOLDER,
  statOrNull,
} from '../system/files'
import { holdingLock } from '../system/lock'
import { backupFolder, mergeWithProgress, withOtherArchive } from './folder'

const LABEL_FILE = 'baton-backup.txt'
const LABEL = `This is a backup of Baton's archive. To read it in: baton import FOLDER
It is not encrypted, and holds whatever secrets the transcripts hold.
`
const OWN_NAMES = ['archive.db', 'copies', 'backups', 'mending']
/** These speak of one database's own state. */
const NOT_BACKED_UP = [owedScrubs, owedWork, removedPlaces, restorations].map(({ kind }) => kind)

/** A backup is an archive of its own. Only forgetting removes anything from it. */
export async function backUp(context: Context, given: string): Promise<Output<'archive.backUp'>> {
  const folder = backupFolder(context, given)
  claimFolder(folder)
  await scan(context, false)
  await identifyRepositories(context, [...worktreesByProject(context).keys()])
  const place = { folder, copiesDir: path.join(folder, 'copies') }
  const merged = await holdingLock(transferLockPath(context), context.signal, () =>
    withOtherArchive(context, place, async (backup) => {
      await forgetInBackup(context, backup)
      const result = await mergeWithProgress(context, 'backing-up', {
        from: context.archive,
        to: backup,
        renameProject: (project) => project,
        recordRule: (kind) => (NOT_BACKED_UP.includes(kind) ? 'skip' : 'replace'),
      })
      removeDamagedBackups(folder)
      await backUpDatabase(backup, 'current', context.signal)
      return result
    }),
  ).catch((error: unknown) => {
    throw error instanceof BatonError || errorCode(error) === null
      ? error
      : fileError('write', folder, error)
  })
  return { ...merged, folder }
}

function claimFolder(folder: string): void {
  if (existsSync(path.join(folder, LABEL_FILE))) return
  const taken = OWN_NAMES.find((name) => existsSync(path.join(folder, name)))
  const obstacle = taken
    ? `it holds ${taken}, and is no backup of Baton's`
    : statOrNull(folder)?.isFile() && 'it is a file'
  if (obstacle)
    throw new BatonError('refused', `Cannot back up to ${folder}: ${obstacle}.`, { path: folder })
  try {
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER })
    writeFileSync(path.join(folder, LABEL_FILE), LABEL, { mode: OWNER_ONLY_FILE })
  } catch (cause) {
    throw fileError('write', folder, cause)
  }
}

async function forgetInBackup(context: Context, backup: Archive): Promise<void> {
  await backup.write(() => mergeForgetMarks(context.archive, backup))
  await backup.write(() => {
    const isExcluded = memoize((folder: string) => isExcludedFolder(context, folder))
    if (purgeArchive(backup, { isExcluded, sessionIds: [] })) owedScrubs.put(backup, 'backup', true)
  })
  if (!owedScrubs.get(backup, 'backup')) return
  for (const leftover of [setAsidePath(backup.path), mendingFolder(backup)])
    rmSync(leftover, { recursive: true, force: true })
  backup.exec('VACUUM')
  await backUpDatabase(backup, 'only', context.signal)
  await backup.write(() => owedScrubs.remove(backup, 'backup'))
}
