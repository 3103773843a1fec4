const SIZE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB']

/** `1,284`. The first call of `toLocaleString` would cost a command 20 ms. */
export function formatNumber(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(?:\d{3})+$)/g, ',')
}

/** `1 edit`, `1,284 sessions`. */
export function formatCount(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`
}

/** `512 B`, `1.5 MB`, `120 MB`, in powers of 1,000. */
export function formatSize(bytes: number): string {
  let value = bytes
  let unit = 0
  while (value >= 999.5 && unit < SIZE_UNITS.length - 1) {
    value /= 1000
    unit += 1
  }
  return `${Number(value.toFixed(value < 10 ? 1 : 0))} ${SIZE_UNITS[unit] ?? ''}`
}
