import path from 'node:path'

/** With these variables a command ends its stderr with `own core`, or `no core` if a service answered. */
export const PRINT_CORE_USE = {
  NODE_OPTIONS: `--require ${JSON.stringify(path.join(import.meta.dirname, 'print-core-use.cjs'))}`,
}
