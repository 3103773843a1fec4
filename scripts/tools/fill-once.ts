import fs from 'node:fs'
import path from 'node:path'

/** `make` works in a scratch folder and names its result, which then moves into place whole. */
export async function fillOnce(
  target: string,
  make: (scratch: string) => Promise<string>,
): Promise<void> {
  if (fs.existsSync(target)) return
  fs.mkdirSync(path.dirname(target), { recursive: true })
  const scratch = fs.mkdtempSync(`${target}.`)
  try {
    const made = await make(scratch)
    if (!fs.existsSync(target)) fs.renameSync(made, target)
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true })
  }
}
