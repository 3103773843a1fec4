import type { Hunk } from '../../../shared/models/validation'
import { createRedactor, HIDDEN } from '../secrets'
import { isPrivateFile } from '../secrets/private-files'

/** A value of any name, or a line of a key whose first line lies outside the hunk. */
const PRIVATE_PART = /(?<==).+|^[A-Za-z\d+/]{16,}.*/gm

/** The lines are read together and without their signs, since a secret and its name can span several. */
export async function hideInHunk<Kind extends Hunk>(hunk: Kind, path: string): Promise<Kind> {
  const whole = hunk.lines.map((line) => line.slice(1)).join('\n')
  const text = isPrivateFile(path) ? whole.replace(PRIVATE_PART, HIDDEN) : whole
  const hidden = (await createRedactor([text], [])).hide(text)
  if (hidden === whole) return hunk
  return {
    ...hunk,
    lines: hidden.split('\n').map((line, at) => (hunk.lines[at]?.charAt(0) ?? ' ') + line),
  }
}
