/** Makes drift in a real repository. It shares no code with the validator, so that it cannot share its blind spots. */
import { createHash } from 'node:crypto'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { Repo } from '../../support/repo'

export interface Drift {
  kind: 'file' | 'symbol'
  /** As the handoff has it in backticks. */
  name: string
  files: string[]
}

const EACH_KIND = 6
const CODE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|cc|cpp|h|php|exs?|dart|vue|svelte)$/
const KEYWORDS = 'function|class|interface|struct|enum|trait|type|def|fn|func|fun|const'

/** The same choice on every run, and from all over the file. */
function sample(drifts: Drift[]): Drift[] {
  const rank = ({ name }: Drift) => createHash('sha256').update(name).digest('hex')
  return drifts.sort((a, b) => rank(a).localeCompare(rank(b))).slice(0, EACH_KIND)
}

/** Files and symbols that the handoff names in backticks, and that the repository has just once. */
export function chooseDrift(repo: Repo, handoff: string): Drift[] {
  const prose = readFileSync(repo.path(handoff), 'utf8').replace(/^\s*```[^]*?^\s*```/gm, '')
  const spans = [...new Set([...prose.matchAll(/`([^`\n]+)`/g)].map(([, span]) => span!))]
  const tracked = repo
    .raw('ls-files', '-z', '-t')
    .split('\0')
    .flatMap((entry) => (entry.startsWith('H ') ? entry.slice(2) : []))
  const files = spans.flatMap((name): Drift[] => {
    const ending = tracked.filter((file) => file.endsWith(`/${name}`))
    const found = tracked.includes(name) ? [name] : ending
    const isWork = path.extname(name) !== '' && !/hand-?o(?:ff|ver)/i.test(found.join())
    return found.length === 1 && isWork ? [{ kind: 'file', name, files: found }] : []
  })
  const sources = tracked
    .filter((file) => CODE.test(file))
    .map((file) => ({ file, text: readFileSync(repo.path(file), 'utf8') }))
  const names = new Set(
    spans.flatMap((span) => /^([A-Za-z_]\w{3,})(?:\(\))?$/.exec(span)?.[1] ?? []),
  )
  const symbols = [...names].flatMap((name): Drift[] => {
    const using = sources.filter(({ text }) => new RegExp(`\\b${name}\\b`).test(text))
    const definition = new RegExp(`^(?:[a-z]+ )*(?:${KEYWORDS}) ${name}\\b`, 'm')
    const isDefinedOnce = using.filter(({ text }) => definition.test(text)).length === 1
    return isDefinedOnce ? [{ kind: 'symbol', name, files: using.map(({ file }) => file) }] : []
  })
  return [...sample(files), ...sample(symbols)]
}

/** Deletes a file, or renames a symbol wherever code has it. */
export function applyDrift(repo: Repo, { kind, name, files }: Drift, serial: number): void {
  for (const file of files.map(repo.path)) {
    // One file can be named in two ways.
    if (kind === 'file') rmSync(file, { force: true })
    else {
      const word = new RegExp(`\\b${name}\\b`, 'g')
      writeFileSync(file, readFileSync(file, 'utf8').replace(word, `otherName${serial}`))
    }
  }
}
