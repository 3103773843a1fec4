import { spawnSync, type SpawnSyncOptions } from 'node:child_process'
import path from 'node:path'
import { expect } from 'vitest'

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]

export const median = (values: number[]) => percentile(values, 0.5)

export async function timeMs(work: () => unknown) {
  const startMs = performance.now()
  await work()
  return performance.now() - startMs
}

/** Takes the measures in turn, round after round, so that a busy moment hits all alike. */
export async function alternate<Name extends string>(
  measures: Record<Name, () => Promise<number>>,
  rounds = 3,
) {
  const names = Object.keys(measures) as Name[]
  const taken = names.map((): number[] => [])
  for (let round = 0; round < rounds; round++) {
    for (const [at, name] of names.entries()) taken[at].push(await measures[name]())
  }
  return Object.fromEntries(names.map((name, at) => [name, median(taken[at])])) as Record<
    Name,
    number
  >
}

export function wallMsOf(program: string, args: string[], options: SpawnSyncOptions = {}) {
  return timeMs(() =>
    expect(spawnSync(program, args, { stdio: 'ignore', ...options }).status).toBe(0),
  )
}

/** What a Node program used, its threads included and the programs it starts not. */
export function usageOf(args: string[], env: NodeJS.ProcessEnv) {
  const startMs = performance.now()
  const preload = ['--require', path.join(import.meta.dirname, 'print-usage.cjs')]
  const { status, stderr } = spawnSync(process.execPath, [...preload, ...args], {
    env,
    encoding: 'utf8',
  })
  expect(status, stderr).toBe(0)
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trimEnd().split('\n').at(-1)!)
  return {
    wallMs: performance.now() - startMs,
    cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000,
    megabytes: usage.maxRSS / 1024,
  }
}

const shown = (value: number) =>
  Number(value.toPrecision(3)).toLocaleString('en-US', { maximumSignificantDigits: 3 })

/** Prints a measure beside its floor and its target, which is a most. */
export function report(name: string, value: number, floor: number, unit: string, target: number) {
  const ratio = value / floor
  const sum =
    floor === 1
      ? `${shown(value)} ${unit}`
      : `${shown(value)} ÷ ${shown(floor)} ${unit} = ${shown(ratio)}`
  console.log(
    `${ratio <= target ? 'met   ' : 'MISSED'} ${name.padEnd(52)} ${sum} (target ${shown(target)})`,
  )
}
