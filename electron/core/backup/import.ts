import { chmodSync, copyFileSync, mkdirSync, rmSync } from 'node:fs'
import path from 'node:path'
import type { Output } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { backupsFolder, backupsIn } from '../archive/backups'
import { mergeForgetMarks, type Merged } from '../archive/merge'
import type { Archive } from '../archive/open'
import * as kinds from '../archive/record-kinds'
import { restorationWarnings } from '../archive/restore-database'
import type { Context } from '../context'
import { importingFolder, transferLockPath } from '../ingest/scrub'
import { joinClones } from '../projects/clones'
import { locate } from '../projects/locate'
import { scan } from '../sync/refresh'
import { isForeign } from '../system/canonical-path'
import { fileError, OWNER_ONLY_FILE, OWNER_ONLY_FOLDER, statOrNull } from '../system/files'
import { holdingLock } from '../system/lock'
import { backupFolder, mergeWithProgress, withOtherArchive } from './folder'

/** What belongs to sessions and handoffs. Settings, consents and the state of processes stay where they are. */
const IMPORTED = [
  kinds.checkpoints,
  kinds.composerChoices,
  kinds.dismissals,
  kinds.editedDrafts,
  kinds.exitReasons,
  kinds.sessionTitles,
  kinds.versionTimes,
].map(({ kind }) => kind)

/** Takes a backup, or another computer's archive folder. It only reads there. */
export async function importBackup(
  context: Context,
  given: string,
): Promise<Output<'archive.import'>> {
  const folder = backupFolder(context, given)
  const copiesDir = path.join(folder, 'copies')
  if (!statOrNull(path.join(folder, 'archive.db')) && backupsIn(folder).length === 0) {
    const cause = statOrNull(folder)?.isDirectory() ? 'it has no archive.db' : 'it is not a folder'
    throw new BatonError('not-found', `${folder} is no backup of Baton's: ${cause}.`, {
      path: folder,
    })
  }
  if (!context.settings.keepCopies) {
    throw new BatonError(
      'refused',
      'An import keeps copies, and “Keep copies” is off in the settings.',
    )
  }
  await scan(context, false)
  const merged = await holdingLock(transferLockPath(context), context.signal, async () => {
    const scratch = importingFolder(context)
    try {
      copyDatabases(folder, scratch)
      return await withOtherArchive(context, { folder: scratch, copiesDir }, (backup) =>
        takeIn(context, backup, folder),
      )
    } catch (error) {
      if (!(error instanceof BatonError) || !error.path?.startsWith(scratch)) throw error
      throw new BatonError(error.code, error.message.replace(scratch, folder), { path: folder })
    } finally {
      rmSync(scratch, { recursive: true, force: true })
    }
  })
  await scan(context, false)
  context.changed('sessions', 'handoffs', 'projects', 'status')
  return { ...merged, folder }
}

/** The database may need to be migrated or restored, which must not happen in its own place. */
function copyDatabases(folder: string, scratch: string): void {
  rmSync(scratch, { recursive: true, force: true })
  mkdirSync(backupsFolder(scratch), { recursive: true, mode: OWNER_ONLY_FOLDER })
  const own = ['', '-wal', '-journal'].map((side) => path.join(folder, `archive.db${side}`))
  for (const file of [...own.filter(statOrNull), ...backupsIn(folder).map((one) => one.file)]) {
    const copy = path.join(scratch, path.relative(folder, file))
    try {
      copyFileSync(file, copy)
      chmodSync(copy, OWNER_ONLY_FILE)
    } catch (cause) {
      throw fileError('read', file, cause)
    }
  }
}

async function takeIn(context: Context, backup: Archive, folder: string): Promise<Merged> {
  const { archive } = context
  await archive.write(() => {
    if (mergeForgetMarks(backup, archive)) kinds.owedWork.put(archive, 'purge', true)
    takeFolders(context, backup)
  })
  await joinClones(context, context.settings.excludedProjects)
  const merged = await mergeWithProgress(context, 'importing', {
    from: backup,
    to: archive,
    renameProject: (project) => locate(context, project).project,
    recordRule: (kind) => (IMPORTED.includes(kind) ? 'add' : 'skip'),
  })
  if (restorationWarnings(backup).length > 0) {
    const message =
      'It is damaged or missing, so what could be read of it was taken, with its backups and the copies.'
    merged.warnings.unshift({ path: path.join(folder, 'archive.db'), message })
  }
  return merged
}

/** Of the folders that this computer does not have: whose project each is, and how to know its clones. */
function takeFolders(context: Context, backup: Archive): void {
  const { archive } = context
  const isUnknown = (folder: string): boolean =>
    (isForeign(folder) || !statOrNull(folder)) && !kinds.rememberedLocations.get(archive, folder)
  const identities = [...kinds.awaitedClones.all(backup), ...kinds.repositoryIdentities.all(backup)]
  for (const [project, identity] of identities) {
    if (isUnknown(project)) kinds.awaitedClones.put(archive, project, identity, { project })
  }
  for (const [folder, { project, worktree }] of kinds.rememberedLocations.all(backup)) {
    const joined = kinds.rememberedLocations.get(archive, project)?.project ?? project
    if (isUnknown(folder))
      kinds.rememberedLocations.put(archive, folder, { project: joined, worktree })
  }
}
