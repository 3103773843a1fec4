import { messageOf } from '../../shared/errors'
import { copyText } from '../api/bridge'
import { announce, complain } from '../stores/toast'

/** Does what the user asked for, and shows the cause if it fails. */
export function attempt(work: () => unknown): void {
  // The work starts at once, within the click, since the clipboard insists on that.
  new Promise((resolve) => resolve(work())).catch((error: unknown) => complain(messageOf(error)))
}

/** Copies a text, and confirms that: "Card copied". */
export async function copyNamed(name: string, text: string | Promise<string>): Promise<void> {
  await copyText(text)
  announce(`${name} copied`)
}
