/** The same small module in two languages. `symbol` is the work that a handoff reports. */
export interface Language {
  name: string
  file: string
  renamedFile: string
  symbol: string
  newName: string
  comment: string
  define: (name: string, ...statements: string[]) => string
}

const indented = (indent: string, statements: string[]) =>
  statements.map((statement) => `${indent}${statement}\n`).join('')
const module = (...definitions: string[]) => definitions.join('\n')

export const LANGUAGES: Language[] = [
  {
    name: 'TypeScript',
    file: 'src/backoff.ts',
    renamedFile: 'src/retry/delays.ts',
    symbol: 'withJitter',
    newName: 'addNoise',
    comment: '//',
    define: (name, ...body) =>
      `export function ${name}(n: number): number {\n${indented('  ', body)}}\n`,
  },
  {
    name: 'Python',
    file: 'billing/backoff.py',
    renamedFile: 'billing/retry/delays.py',
    symbol: 'with_jitter',
    newName: 'add_noise',
    comment: '#',
    define: (name, ...body) => `def ${name}(n):\n${indented('    ', body)}`,
  },
]

/** The module before the work, with it, and as others change it later. */
export function versionsIn({ define, symbol, newName }: Language) {
  const delay = (factor = 2) =>
    define('delayFor', `n = n * ${factor}`, 'n = clamp(n, 0, 9000)', 'n = n + offset()', 'return n')
  const limit = define('limitFor', 'n = quota(n)', 'return n - 1')
  const jitter = (name = symbol) =>
    define(name, 'n = n + spread(n)', 'n = n * random()', 'return floor(n)')
  return {
    before: module(delay(), limit),
    after: module(delay(), limit, jitter()),
    rewritten: module(delay(), limit, define(symbol, 'n = gaussian(n)', 'return ceil(n)')),
    renamed: module(delay(), limit, jitter(newName)),
    editedElsewhere: module(
      delay(3),
      define('capFor', 'n = least(n, 5)', 'return n + 7'),
      limit,
      jitter(),
    ),
    onlyTheWork: module(jitter()),
    fixed: module(delay(4), limit),
  }
}
