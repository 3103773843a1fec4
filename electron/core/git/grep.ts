import { type Git, GitError } from './run'

/** For each word, the tracked text files that have it on disk. Words are letters, digits, `_`, `-`. */
export async function filesWithWords(
  git: Git,
  words: readonly string[],
): Promise<Map<string, Set<string>>> {
  const files = new Map(words.map((word) => [word, new Set<string>()]))
  if (words.length === 0) return files
  const grep = async (syntax: string[], input: string): Promise<string> => {
    const flags = ['-I', '-z', '--only-matching', '--no-line-number', ...syntax, '-f', '-']
    return (await git.run(['grep', ...flags], { input, accept: [0, 1] })).stdout
  }
  // One Perl pattern reads each file once, where fixed strings read it once for each word.
  const longestFirst = words.toSorted((a, b) => b.length - a.length)
  const output = await grep(['-P'], `\\b(?:${longestFirst.join('|')})\\b`).catch(
    (error: unknown) => {
      if (!(error instanceof GitError && error.message.includes('PCRE'))) throw error
      return grep(['-F', '-w'], words.join('\n'))
    },
  )
  for (const line of output.split('\n')) {
    const [path = '', word = ''] = line.split('\0')
    files.get(word)?.add(path)
  }
  return files
}
