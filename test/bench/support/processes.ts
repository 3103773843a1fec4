// Linux only: it reads /proc.
import { readdirSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { readSmallFile } from '../../../electron/core/system/files'

export const procFile = (pid: number | string, name: string) =>
  readSmallFile(`/proc/${pid}/${name}`) ?? ''
const threadsOf = (pid: number) => readdirSync(`/proc/${pid}/task`)

function processTree(pid: number): number[] {
  const parentOf = (other: string) => Number(/^PPid:\s+(\d+)/m.exec(procFile(other, 'status'))?.[1])
  const children = readdirSync('/proc').filter(
    (other) => /^\d+$/.test(other) && parentOf(other) === pid,
  )
  return [pid, ...children.map(Number).flatMap(processTree)]
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0)

export const pssMegabytes = (root: number) =>
  sum(
    processTree(root).map((pid) =>
      Number(/^Pss:\s+(\d+)/m.exec(procFile(pid, 'smaps_rollup'))?.[1] ?? 0),
    ),
  ) / 1024

/** From the scheduler's own count, which is finer than clock ticks. */
export const cpuMs = (root: number) =>
  sum(
    processTree(root).flatMap((pid) =>
      threadsOf(pid).map((thread) => parseInt(procFile(pid, `task/${thread}/schedstat`)) || 0),
    ),
  ) / 1e6

/** Waits for a spell in which a process did next to nothing, as after its work at start. */
export async function untilQuiet(pid: number, spellMs = 6000) {
  for (let before = -Infinity; cpuMs(pid) - before > 100; await setTimeout(spellMs))
    before = cpuMs(pid)
}
