import { messageOf } from '../../shared/errors'
import { call, isDesktop } from '../api/bridge'
import { ask } from '../stores/question'
import { complain } from '../stores/toast'

/** Does what the user asked for, and shows the cause if it fails. */
export function attempt(work: () => unknown): void {
  // The work starts at once, within the click, since the clipboard insists on that.
  new Promise((resolve) => resolve(work())).catch((error: unknown) => complain(messageOf(error)))
}

/** Has the user choose a folder: in the system's dialog, or in a browser by typing its path. */
export async function withFolder(
  { title, act }: { title: string; act: string },
  run: (folder: string) => Promise<void>,
): Promise<void> {
  if (!isDesktop) {
    const paragraphs = ['Type the full path of a folder on the machine that runs baton serve.']
    ask({ kind: 'path', title, act, paragraphs, run })
    return
  }
  const folder = await call('host.pickFolder', { title })
  if (folder !== null) await run(folder)
}
