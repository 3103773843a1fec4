import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { cpus, tmpdir, totalmem } from 'node:os'
import path from 'node:path'

/** One folder for a whole run, so that a corpus is made and indexed once. `--keep` names one that stays. */
export function setup() {
  const kept = process.env.BATON_BENCH_KEEP
  if (kept) mkdirSync(kept, { recursive: true })
  const folder = realpathSync(kept || mkdtempSync(path.join(tmpdir(), 'baton-bench-')))
  process.env.BATON_BENCH_DIR = folder
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`
  console.log(`${cpus().length} × ${cpus()[0]?.model}, ${memory}, Node ${process.version}`)
  return () => void (kept || rmSync(folder, { recursive: true, force: true }))
}
