import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { cpus, tmpdir, totalmem } from 'node:os'
import path from 'node:path'

/** One folder for a whole run, so that the corpus is made and indexed once. */
export function setup() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'baton-bench-')))
  process.env.BATON_BENCH_DIR = folder
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`
  console.log(`${cpus().length} × ${cpus()[0]?.model}, ${memory}, Node ${process.version}`)
  return () => rmSync(folder, { recursive: true, force: true })
}
