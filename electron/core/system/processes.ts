import { execFile } from 'node:child_process'
import { readFileSync, readlinkSync } from 'node:fs'
import { uptime } from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import memoize from 'memoize'
import { tryOrNull } from '../../../shared/errors'

/** How a program described its own process. Ids are reused, so the id alone proves nothing. */
export interface ProcessClaim {
  pid: number
  /** A moment at which the process already ran. */
  startedAtMs: number | null
  /** Linux only: clock ticks from boot to its start. */
  startTicks: string | null
  /** Whose process ids these are: `linux:<machine id>:<pid namespace>`, or a platform's name. */
  domain: string | null
}

/** Allows for a clock that was set between the process's start and its claim. */
const CLOCK_SLACK_MS = 30_000
const MS_PER_TICK = 10
const REUSE_MS = 60_000
const TIMEOUT_MS = 10_000

/** False for a process in a container or on another machine, which cannot be looked up from here. */
export function isLocal({ domain }: ProcessClaim): boolean {
  if (domain === null) return true
  const [platform, machineId, ...namespace] = domain.split(':')
  if (platform !== process.platform) return false
  if (platform !== 'linux' || namespace.length === 0) return true
  const ownId = tryOrNull(() => readFileSync('/etc/machine-id', 'utf8').trim())
  const ownNamespace = tryOrNull(() => readlinkSync('/proc/self/ns/pid'))
  return namespace.join(':') === ownNamespace && (!ownId || machineId === ownId)
}

/** Whether any process has this id. Cheap enough to ask all day. */
export function isPidInUse(pid: number): boolean {
  if (process.platform === 'linux') return linuxStartTicks(pid) !== null
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** The claims whose own process still runs. One whose start cannot be learned counts as running. */
export async function stillRunning<Claim extends ProcessClaim>(claims: Claim[]): Promise<Claim[]> {
  const present = claims.filter(({ pid }) => isPidInUse(pid))
  if (process.platform === 'linux') return present.filter(isSameOnLinux)
  if (present.length === 0) return []
  const starts = await startsOf(present.map(({ pid }) => pid))
  return present.filter((claim) => isInTime(claim, starts.get(claim.pid) ?? 0))
}

/** Asking takes another program, which on Windows needs half a second, so an answer is reused. */
const startsOf = memoize(process.platform === 'win32' ? startsOnWindows : startsByPs, {
  cacheKey: ([pids]) => pids.join(),
  maxAge: REUSE_MS,
})

/** A process that took over an id began after the one that had it made its claim. */
function isInTime({ startedAtMs }: ProcessClaim, processStartMs: number): boolean {
  return startedAtMs === null || processStartMs <= startedAtMs + CLOCK_SLACK_MS
}

function isSameOnLinux(claim: ProcessClaim): boolean {
  const ticks = linuxStartTicks(claim.pid)
  if (claim.startTicks !== null) return claim.startTicks === ticks
  return isInTime(claim, Date.now() - uptime() * 1000 + Number(ticks) * MS_PER_TICK)
}

/** Null also for a process that has died and only waits for its parent to notice. */
export function linuxStartTicks(pid: number): string | null {
  const stat = tryOrNull(() => readFileSync(`/proc/${pid}/stat`, 'utf8'))
  if (stat === null) return null
  // The program's name comes before these fields, in brackets, and may hold anything.
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  return state === 'Z' || state === 'X' ? null : (fields[18] ?? null)
}

/** Start times by process id, on macOS and other systems with a `ps`. */
export async function startsByPs(pids: number[]): Promise<Map<number, number>> {
  const env = { LC_ALL: 'C', TZ: 'UTC' }
  const output = await outputOf('/bin/ps', ['-o', 'pid=,lstart=', '-p', pids.join(',')], env)
  return readStarts(output, (time) => Date.parse(`${time} UTC`))
}

async function startsOnWindows(pids: number[]): Promise<Map<number, number>> {
  // Unlike Get-Process, this also gives the start of another user's process.
  const filter = pids.map((pid) => `ProcessId=${pid}`).join(' OR ')
  const line = "'{0} {1:o}' -f $_.ProcessId, $_.CreationDate.ToUniversalTime()"
  const script = `Get-CimInstance Win32_Process -Filter '${filter}' | ForEach-Object { ${line} }`
  return readStarts(await outputOf(POWERSHELL, ['-NoProfile', '-Command', script]), Date.parse)
}

function readStarts(output: string, parseTime: (time: string) => number): Map<number, number> {
  const starts = new Map<number, number>()
  for (const line of output.split('\n')) {
    const [pid, ...time] = line.trim().split(/\s+/)
    const startMs = parseTime(time.join(' '))
    if (time.length > 0 && !Number.isNaN(startMs)) starts.set(Number(pid), startMs)
  }
  return starts
}

/** Changes when the computer restarts. Null where the system does not say. */
export const currentBootId = memoize(async () => (await readBootId()).trim() || null)

async function readBootId(): Promise<string> {
  if (process.platform === 'darwin')
    return outputOf('/usr/sbin/sysctl', ['-n', 'kern.bootsessionuuid'])
  // With fast startup Windows keeps its kernel, and its uptime, through a shutdown. The logon ends.
  if (process.platform === 'win32') return outputOf(inSystem32('whoami.exe'), ['/logonid'])
  return tryOrNull(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8')) ?? ''
}

export const inSystem32 = (file: string): string =>
  path.win32.join(process.env['SystemRoot'] ?? 'C:\\Windows', 'System32', file)

export const POWERSHELL = inSystem32('WindowsPowerShell/v1.0/powershell.exe')

/** Empty if the program fails, which callers take for "not known". */
export function outputOf(program: string, args: string[], env = process.env): Promise<string> {
  return promisify(execFile)(program, args, { env, timeout: TIMEOUT_MS, windowsHide: true }).then(
    ({ stdout }) => stdout,
    () => '',
  )
}
