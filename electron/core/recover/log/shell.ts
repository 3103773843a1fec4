// Commands are only classified here, by their words. None is parsed exactly, and none is run.

const MAX_COMMAND_CHARS = 2000

const SET_UP = /^(cd|pushd|export|source|\.|set|sleep|echo|printf|true)( |$)/
const WRAPPERS = /^((\w+=\S*|time|env|sudo|timeout \d+\w?) )+/
const LOOKS =
  /^(ls|ll|dir|cat|head|tail|less|wc|grep|egrep|rg|ag|find|fd|tree|which|where|type|command|test|\[\[?|stat|file|diff|cmp|pwd|ps|pgrep|lsof|du|jq|awk|sed -n|git (status|diff|log|show|grep|branch|rev-parse|ls-files|check-ignore|config|remote))( |$)/
const NOT_A_CHECK =
  /^(git|gh|rm|mv|cp|mkdir|touch|chmod|sed|tee|curl|kill|pkill)( |$)| (install|add) /
const TESTS =
  /(^|[ /])(tests?|t|pytest|vitest|jest|mocha|rspec|phpunit|ctest|tox|unittest|nextest|--test)([ :]|$)/
const OTHER_CHECKS =
  /(^|[ /])(build|lint|check|typecheck|type-check|tsc|eslint|ruff|mypy|clippy|vet|make|mvn|gradlew?|golangci-lint|verify)([ :]|$)/
const FAILURE_REPORT =
  /\b[1-9]\d{0,5} (failed|failing)\b|^(--- )?FAIL\b|^[#ℹ] fail [1-9]|: error TS\d/m

const QUOTED = /"[^"\n]*"|'[^'\n]*'/g
/** Stand-ins for the signs that separate nothing inside quotes. */
const MASKS: Record<string, string> = { '|': '\ue000', ';': '\ue001', '&': '\ue002' }

/** The programs that a command line runs, without set-up, redirections and what it pipes into. */
export function programsOf(command: string): string[] {
  const [beforeHereDocument = ''] = command.slice(0, MAX_COMMAND_CHARS).split('<<')
  return beforeHereDocument
    .replace(/\\\n/g, ' ')
    .replace(QUOTED, (text) => text.replace(/[|;&]/g, (sign) => MASKS[sign] ?? sign))
    .split(/&&|\|\||[;\n]/)
    .map((part) => (part.split('|')[0] ?? '').replace(/\s+/g, ' '))
    .map((part) =>
      Object.entries(MASKS).reduce((text, [sign, mask]) => text.replaceAll(mask, sign), part),
    )
    .map((part) =>
      part
        .replace(/ [\d&]?>>? ?\S+/g, '')
        .trim()
        .replace(WRAPPERS, ''),
    )
    .filter((part) => part !== '' && !part.startsWith('#') && !SET_UP.test(part))
}

/** A `look` only reads, and often fails by design. A `check` builds or lints. */
export type Purpose = 'test' | 'check' | 'look' | 'other'

export function purposeOf(command: string): Purpose {
  const acting = programsOf(command).filter((program) => !LOOKS.test(program))
  if (acting.length === 0) return 'look'
  const unquoted = acting
    .filter((program) => !NOT_A_CHECK.test(program))
    .map((program) => program.split(/["']/)[0] ?? '')
  if (unquoted.some((program) => TESTS.test(program))) return 'test'
  return unquoted.some((program) => OTHER_CHECKS.test(program)) ? 'check' : 'other'
}

/** `npm test | tail` exits with 0 whatever the tests do. */
export function hidesFailure(command: string, output: string): boolean {
  return command.includes('|') && reportsFailure(command, output)
}

/** A script of any name is a check if it fails with the report of one. */
export const isFailedCheck = (purpose: Purpose, output: string): boolean =>
  purpose === 'other' ? FAILURE_REPORT.test(output) : purpose !== 'look'

/** For where no exit code is known. */
export function reportsFailure(command: string, output: string): boolean {
  return FAILURE_REPORT.test(output) && ['test', 'check'].includes(purposeOf(command))
}

const DISCARDS =
  /^git (checkout (\S+ )?(-- |\.$|\S+\.[a-z]+$)|restore (?!--staged)|revert |reset --hard)/

export const discardsWork = (command: string): boolean =>
  command.includes('git ') && programsOf(command).some((program) => DISCARDS.test(program))

const LAUNCHER = /^(?:(?:npx|bunx|npm|pnpm|yarn|bun|uv|poetry|mise|python3? -m|run|exec|--) )+/
const SELECTING_FLAG = /^(-run|-k|-t|--grep|--filter|--test-name-pattern|--testPathPatterns?)$/

export const selectsByName = (program: string): boolean =>
  program.split(/[ =]/).some((word) => SELECTING_FLAG.test(word) && word !== '--filter')

const EVERYTHING = /^\.(\/(\.\.\.)?)?$/

/** What a program runs, and on what: the paths and the names that it selects. Other flags are left out. */
export function readRun(program: string): { runner: string; targets: string[] } {
  const [name = '', ...rest] = program.replace(LAUNCHER, '').replace(/["']/g, '').split(/[ =]/)
  const isPlain = (word: string): boolean => /^[a-z][\w:-]*$/.test(word) && word !== 'run'
  const flagAt = rest.findIndex((word) => !isPlain(word) && word !== 'run')
  const named = rest.slice(0, flagAt < 0 ? undefined : flagAt).filter(isPlain)
  const targets = rest.filter((word, at) => {
    const before = rest[at - 1] ?? ''
    if (word.startsWith('-') || EVERYTHING.test(word)) return false
    return (
      SELECTING_FLAG.test(before) ||
      before === '--' ||
      (/[/.]\w/.test(word) && !/^\d/.test(word) && !/^--?(c|config|p|project)$/.test(before))
    )
  })
  return {
    runner: [name, ...named].join(' '),
    targets: targets.map((target) => target.replace(/^\.\/|\/(\.\.\.)?$/g, '')),
  }
}

/** `act` is `commit`, `push`, `merge`, or for a pull request `create`. */
export const runsGit = (command: string, act: string): boolean =>
  command.includes(act) &&
  programsOf(command).some((program) =>
    new RegExp(`^(git( -[cC] \\S+)*|gh pr) ${act}( |$)`).test(program),
  )

export const closesWork = (command: string): boolean =>
  ['commit', 'push', 'merge'].some(
    (act) => runsGit(command, act) && !/git merge|--dry-run/.test(command),
  )
