import { readFileSync, readlinkSync } from 'node:fs'
import { tryOrNull } from '../../../shared/errors'
import type { Places } from '../../core/system/places'
import { findProgram } from '../../core/system/programs'
import { bundlePath } from '../../host/bundle'

/** They decide the time zone, and which of its settings git reads. */
const VARIABLES =
  'TZ HOME XDG_CONFIG_HOME GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM'.split(' ')

/**
 * All of a process that an answer depends on, besides its current folder and the files. Null for one
 * with a clock of its own, which neither asks nor answers.
 */
export function describeSetting(places: Places): string | null {
  const { env } = process
  // The entry is small. It names its parts by a hash of their contents, and those name theirs.
  const build = tryOrNull(() => readFileSync(bundlePath('dist/cli/index.cjs'), 'utf8'))
  if (build === null || env['BATON_NOW']) return null
  return JSON.stringify({
    build,
    places,
    variables: VARIABLES.map((name) => env[name]),
    // The system's zone may have been changed since the service started. These are in winter and summer.
    zone: [0, 6].map((month) => new Date(2026, month).getTimezoneOffset()),
    git: findProgram('git', process),
    user: process.getuid?.(),
    // In a container, other processes are alive.
    processes: tryOrNull(() => readlinkSync('/proc/self/ns/pid')),
  })
}
