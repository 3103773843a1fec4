import type { Span } from '../../../shared/models/basics'
import { matchesOf } from './captures'

/** The start of each token that secretlint's recommended rules know. */
const CANDIDATE =
  /(?<![A-Za-z\d])(?:A[3KGIRNS][A-Z]{2}(?=[A-Z\d]{16}\b)|sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|glc_|glsa_|xox[a-z]-|xapp-|npm_(?![a-z]{2,9}_)|gsk_|hf_|lin_api_|ntn_|SG\.|shp[a-z]{2}_|ops_ey|hv[sbr]\.|vc[piark]_|dapi|dckr_pat_|figd_|cf(?:k|ut|at)_|tskey-)[\w.+/=-]{16,2000}/g

/** Rules that obey comments in the text, read files, or report more than the secret itself. */
const UNWANTED_RULE = /-(?:filter-comments|gcp|basicauth|database-connection-string|privatekey)$/

type Lint = (content: string) => Promise<Span[]>

let loading: Promise<Lint> | undefined

/** Loading secretlint takes longer than a whole search, so it sees only what might be a token. */
export async function vendorTokens(text: string): Promise<Span[]> {
  const spans: Span[] = []
  for (const { 0: candidate, index } of matchesOf(text, CANDIDATE)) {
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
