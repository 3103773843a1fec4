import { messageOf } from '../../shared/errors'
import { complain } from '../stores/toast'

/** Does what the user asked for, and shows the cause if it fails. */
export function attempt(work: () => unknown): void {
  // The work starts at once, within the click, since the clipboard insists on that.
  new Promise((resolve) => resolve(work())).catch((error: unknown) => complain(messageOf(error)))
}
