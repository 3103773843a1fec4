import path from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { type CoreOptions, createCore } from '../../electron/core'
import { type RolloutOptions, RolloutWriter } from '../../electron/core/demo/rollout-writer'
import {
  type TranscriptOptions,
  TranscriptWriter,
} from '../../electron/core/demo/transcript-writer'
import { placesUnder } from '../../electron/core/system/places'
import { tempFolder } from './folders'

/** A core on a home, closed when the test ends. Open another on the same home for a restart. */
export function openCore(home = tempFolder(), clock = Date.now, more: Partial<CoreOptions> = {}) {
  const places = placesUnder(home)
  const logged: string[] = []
  const log = {
    info() {},
    error: (message: string, cause?: unknown) => logged.push(`${message}: ${cause}`),
  }
  const core = createCore({ places, clock, log, ...more })
  onTestFinished(core.close)
  const search = async (query: string, limit = 20) =>
    (await core.call('search.query', { query, limit })).hits
  return {
    ...core,
    home,
    places,
    logged,
    scan: () => core.call('mirror.scan', {}),
    search,
    /** The ids of what a query finds, best first. */
    found: async (query: string, limit = 20) =>
      (await search(query, limit)).map(({ id }) => String(id)),
    /** Starts a Codex rollout in this home. Nothing is written until `flush`. */
    rollout: (options: Partial<RolloutOptions> = {}) =>
      new RolloutWriter({
        codexDir: places.agentDirs.codex,
        cwd: path.join(home, 'code', 'shop'),
        ...options,
      }),
    /** Starts a transcript in this home. Nothing is written until `flush`. */
    session: (options: Partial<TranscriptOptions> = {}) =>
      new TranscriptWriter({
        claudeDir: places.claudeDir,
        cwd: path.join(home, 'code', 'shop'),
        ...options,
      }),
  }
}

/** Retries until the assertions inside hold. The limit is generous, since no test is about speed. */
export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 25 })
