import type { Span } from '../../../shared/models/basics'
import { cuedPattern } from './cues'

/** The start of each token that secretlint's recommended rules know. */
const PREFIXES =
  `AKIA ASIA ABIA ACCA A3T sk- sk_live_ sk_test_ rk_live_ rk_test_ ghp_ gho_ ghu_ ghs_ ghr_
  github_pat_ glpat- glc_ glsa_ xox xapp- npm_ gsk_ hf_ lin_api_ ntn_ SG. shpat_ shpca_ shppa_ shpss_
  ops_ey hvs. hvb. hvr. vcp_ vci_ vca_ vcr_ vck_ dapi dckr_pat_ figd_ cfk_ cfut_ cfat_ tskey-`.split(
    /\s+/,
  )
const CANDIDATE = cuedPattern(
  PREFIXES,
  new RegExp(
    String.raw`(?<![A-Za-z\d])(?!npm_[a-z]{2,9}_)(?:${PREFIXES.join('|').replaceAll('.', '\\.')})[\w.+/=-]{16,2000}`,
    'y',
  ),
)

/** Rules that obey comments in the text, read files, or report more than the secret itself. */
const UNWANTED_RULE = /-(?:filter-comments|gcp|basicauth|database-connection-string|privatekey)$/

type Lint = (content: string) => Promise<Span[]>

let loading: Promise<Lint> | undefined

/** Loading secretlint takes longer than a whole search, so it sees only what might be a token. */
export async function vendorTokens(text: string): Promise<Span[]> {
  const spans: Span[] = []
  for (const { 0: candidate, index } of CANDIDATE(text)) {
    const lint = await (loading ??= load())
    for (const { start, end } of await lint(candidate)) {
      spans.push({ start: index + start, end: index + end })
    }
  }
  return spans
}

async function load(): Promise<Lint> {
  const [{ lintSource }, { rules }, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ])
  // The profiler keeps a mark for every rule of every run, for ever.
  secretLintProfiler.setEnabled(false)
  const config = {
    rules: rules
      .filter((rule) => !UNWANTED_RULE.test(rule.meta.id))
      .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
  }
  return async (content) => {
    const { messages } = await lintSource({
      source: { content, filePath: 'text', contentType: 'text' },
      options: { config, noPhysicFilePath: true },
    })
    return messages.map(({ range: [start, end] }) => ({ start, end }))
  }
}
