import { toOutcome } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import { MAX_HANDOFF_BYTES } from '../../../shared/limits'
import type { HandoffSummary } from '../../../shared/models/handoff'
import { call } from '../../api/bridge'
import { openHandoff } from '../../domain/open'
import { useNavigation } from '../../stores/navigation'
import { announce, complain } from '../../stores/toast'

/** The desktop app learns a dropped file's path, and watches the file from then on. */
export function addDroppedPaths(paths: string[]): void {
  void addEach(paths, (path) => call('handoffs.add', { path }))
}

/** A browser gives only the content, which is kept as it is. */
export function importDroppedFiles(files: File[]): void {
  void addEach(files, async (file) => {
    // The core would refuse it too, but only after all of it was read and sent.
    if (file.size > MAX_HANDOFF_BYTES) {
      throw new Error(`${file.name} is over 2 MB, too large for a handoff.`)
    }
    const { project } = useNavigation.getState()
    return call('handoffs.import', { name: file.name, base64: await readBase64(file), project })
  })
}

/** One file that is refused does not stop the others. */
async function addEach<Dropped>(
  all: Dropped[],
  add: (dropped: Dropped) => Promise<HandoffSummary>,
): Promise<void> {
  const problems: string[] = []
  for (const dropped of all) {
    const outcome = await toOutcome(() => add(dropped))
    if (outcome.ok) openHandoff(outcome.value)
    else problems.push(outcome.error.message)
  }
  if (problems.length > 0) complain(problems.join(' '))
  else announce(`Added ${formatCount(all.length, 'handoff')}`)
}

function readBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',').at(-1) ?? '')
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`))
    reader.readAsDataURL(file)
  })
}
