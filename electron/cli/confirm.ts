import { createInterface } from 'node:readline/promises'
import { lookAgain } from '../core/system/one-look'
import { oneLine } from './output/streams'

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY

/** Whether the user says yes to each question. */
export async function confirm(questions: readonly string[]): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  try {
    for (const question of questions) {
      // Ctrl-D and Ctrl-C reject the question, and mean no.
      const answer = await terminal.question(`${oneLine(question)} [y/N] `).catch(() => 'n')
      if (!/^y(?:es)?$/i.test(answer.trim())) return false
    }
    return true
  } finally {
    terminal.close()
    lookAgain('waiting')
  }
}
