import { formatCount } from '../../shared/format/amount'
import type { Warning } from '../../shared/models/basics'
import { call, isDesktop } from '../api/bridge'
import { showProject } from '../stores/navigation'
import { ask } from '../stores/question'
import { announce, complain } from '../stores/toast'

/** Has the user choose a folder: in the system's dialog, or in a browser by typing its path. */
export async function withFolder(
  { title, act }: { title: string; act: string },
  run: (folder: string) => void | Promise<void>,
): Promise<void> {
  if (!isDesktop) {
    const paragraphs = ['Type the full path of a folder on the machine that runs baton serve.']
    ask({ kind: 'path', title, act, paragraphs, run })
    return
  }
  const folder = await call('host.pickFolder', { title })
  if (folder !== null) await run(folder)
}

export function addFolder(): Promise<void> {
  return withFolder({ title: 'Add a project folder', act: 'Add folder' }, async (path) => {
    showProject((await call('projects.add', { path })).project)
  })
}

/** Asks for a folder, has `write` put files there, and says what it wrote. */
export function exportTo(
  title: string,
  write: (folder: string) => Promise<{ paths: string[]; warnings?: Warning[] }>,
): Promise<void> {
  return withFolder({ title, act: 'Export' }, async (folder) => {
    const { paths, warnings: [warning] = [] } = await write(folder)
    if (warning) complain(`${warning.path}: ${warning.message}`)
    else announce(`Exported ${formatCount(paths.length, 'file')} to ${folder}`)
  })
}
