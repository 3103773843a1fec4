import { expect, test } from 'vitest'
import { Source } from './source'
import { bodyKept, findSite, isDefined } from './symbols'

const siteOf = (file: string, text: string) => findSite(new Source(file, text), 'retry')

test.each([
  ['a.ts', 'export const retry = async (n) => {'],
  ['a.ts', '  private async retry(n: number): Promise<void> {'],
  ['a.js', '  retry(n) {'],
  ['a.js', '  retry: async (n) => wait(n),'],
  ['a.py', 'async def retry(n):'],
  ['a.py', 'retry: int = 3'],
  ['a.go', 'func (p *Policy) retry(n int) error {'],
  ['a.rs', 'pub(crate) fn retry<T>(n: u32) {'],
  ['a.rb', '  def self.retry(n)'],
  ['a.ex', '  defp retry(n) do'],
  ['a.java', '  public static List<String> retry(int n) throws IOException {'],
  ['a.cs', '    public int retry(int n)\n    {'],
  ['a.kt', 'private fun Policy.retry(n: Int) {'],
  ['a.cpp', 'void Policy::retry(int n) {'],
  ['a.c', '#define retry 3'],
  ['a.sh', 'retry() {'],
  ['a.R', 'retry <- function(n) {'],
  ['a.sql', 'CREATE TABLE IF NOT EXISTS "retry" ('],
])('%s defines the name in %j', (file, text) => {
  expect(isDefined(siteOf(file, text))).toBe(true)
})

test.each([
  ['a.ts', "import { retry } from './retry'"],
  ['a.ts', "const { retry } = require('./retry')"],
  ['a.ts', '  return retry(n)'],
  ['a.ts', '  const result = retry(n)'],
  ['a.py', '    retry(n)'],
  ['a.py', '    retry=3,'],
  ['a.go', '\tif retry(n) {'],
  ['a.pro', '-keep class net.retry { *; }'],
])('%s only uses the name in %j', (file, text) => {
  expect(siteOf(file, text)?.definitions).toEqual([])
})

test.each([
  ['a.ts', '// retry was here\nretryAll()'],
  ['a.ts', '/**\n * retry\n */'],
  ['a.py', 'wait()  # no retry'],
  ['a.py', 'def wait():\n    """\n    Never retry.\n    """'],
  ['a.sql', '-- retry'],
])('%s does not have the name in %j', (file, text) => {
  expect(siteOf(file, text)).toBeNull()
})

test('quotes that close a Python string do not hide the code after them', () => {
  expect(isDefined(siteOf('a.py', 'SQL = """\nselect 1\n"""\ndef retry():\n    pass'))).toBe(true)
})

test('a body ends at its closing bracket, wherever the opening one stands', () => {
  const method = (body: string, next: string) =>
    siteOf('a.cs', `int retry(int n)\n{\n    ${body}\n}\n\nint other()\n{\n    ${next}\n}\n`)!

  expect(bodyKept(method('return n;', 'one();'), method('return n;', 'two();'))).toBe(1)
  expect(bodyKept(method('return n;', 'one();'), method('wait();', 'return n;'))).toBe(0)
})
