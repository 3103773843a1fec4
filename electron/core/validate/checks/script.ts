import { z } from 'zod'
import type { Reference, ScriptName } from '../references'
import type { Source } from '../source/source'
import { code } from '../wording'
import { traced } from './cause'
import { atNewLine, atOldLine, type Finding, holds, mayBeDone } from './finding'
import type { Inquiry } from './inquiry'
import type { Statement } from './statement'

const MANIFESTS: Record<ScriptName['runner'], string[]> = {
  package: ['package.json', 'composer.json', 'deno.json'],
  make: ['Makefile', 'makefile', 'GNUmakefile'],
  just: ['justfile', 'Justfile'],
}
const MAX_MANIFESTS = 60

const Commands = z.record(z.string(), z.unknown()).optional()
const Manifest = z.object({ scripts: Commands, tasks: Commands })
const RULE = /^@?([\w.-]+)[^:=\n]{0,200}:(?!=).*((?:\n[\t ].*)*)/gm

/** Commands by name. Null if the file cannot be understood, which shows nothing to be gone. */
function scriptsOf(source: Source | null): Map<string, string> | null {
  if (!source) return new Map()
  if (!source.path.endsWith('.json')) {
    return new Map(
      [...source.text.matchAll(RULE)].map(([, name = '', recipe = '']) => [name, recipe]),
    )
  }
  try {
    const { scripts, tasks } = Manifest.parse(JSON.parse(source.text.trim()))
    return new Map(
      Object.entries({ ...scripts, ...tasks }).map(([name, command]) => [
        name,
        JSON.stringify(command),
      ]),
    )
  } catch {
    return null
  }
}

export async function checkScript(
  inquiry: Inquiry,
  statement: Statement,
  { runner, name, intent }: Reference<ScriptName>,
): Promise<Finding | null> {
  const { index, past, tree } = inquiry
  if (intent === 'aside') return null
  const depthOf = (path: string): number => path.split('/').length
  const paths = MANIFESTS[runner]
    .flatMap(index.named)
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MAX_MANIFESTS)
  const has = (source: Source | null): boolean =>
    Boolean(source?.text.includes(name) && scriptsOf(source)?.has(name))
  const lineOf = (source: Source): number =>
    source.keys.findIndex((key) => key.replaceAll(' ', '').startsWith(`${name}:`))
  const then = (await Promise.all(paths.map(past.read))).find(has)
  const now = paths.map(tree.read).find(has)
  const script = `The script ${code(name)}`

  if (now && !then) {
    const isBack = intent === 'removes' && !statement.isOpen
    if (!isBack && !(statement.isOpen && intent === 'adds'))
      return holds(`${script} is in ${code(now.path)}.`)
    const fact = `${script} is ${isBack ? 'back' : 'now'} in ${code(now.path)}`
    const cause = await traced(inquiry, {
      fact,
      verb: 'Added',
      paths: [now.path],
      wasTrue: (source) => !has(source),
    })
    const finding = { ...cause, ...atNewLine(await past.read(now.path), now, lineOf(now)) }
    return isBack ? { verdict: 'broken', ...finding } : mayBeDone(finding)
  }
  if (!then) return null
  const successor = await inquiry.successorOf(then.path)
  const scripts = scriptsOf(successor)
  // A script of the same name in a subpackage does not stand in for the root's.
  if (now && (has(successor) || depthOf(then.path) > 1 || !successor)) {
    return intent === 'removes' && !statement.isOpen
      ? null
      : holds(`${script} is in ${code(now.path)}.`)
  }
  if (!scripts) return null

  const earlier = scriptsOf(then)
  const [renamed] =
    [...scripts].find(
      ([other, command]) => command !== '' && command === earlier?.get(name) && !earlier.has(other),
    ) ?? []
  const fact = renamed
    ? `${script} is now called ${code(renamed)}`
    : `${script} is gone from ${code(then.path)}`
  const cause = await traced(inquiry, {
    fact,
    verb: renamed ? 'Renamed' : 'Removed',
    paths: [then.path],
    wasTrue: has,
  })
  const finding = { ...cause, ...atOldLine(then, successor, lineOf(then)) }
  if (intent === 'removes') return statement.isOpen ? mayBeDone(finding) : null
  return renamed
    ? { verdict: 'changed', ...finding, move: { from: name, to: renamed } }
    : { verdict: 'broken', ...finding }
}
