import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { digestText, localMinute } from '../handoff-texts'
import { SampleFolder } from '../sample-folder'
import type { Stage } from '../stage'

const NEXT_STEP = 'Add the fourth quarter to `expenses.csv`'

/** A folder outside git, with an indexed handoff and a session that only the prompt history recalls. */
export function playTaxNotes(stage: Stage): void {
  const folder = new SampleFolder(path.join(stage.home.path, 'Documents', 'tax-notes'))
  const askedAtMs = stage.daysAgo(70, '19:20')
  const question = {
    display: 'Which of these receipts count as home office costs?',
    timestamp: askedAtMs,
    project: folder.path,
    sessionId: randomUUID(),
  }
  stage.home.write({ '.claude/history.jsonl': `${JSON.stringify(question)}\n` }, askedAtMs)

  const session = stage
    .session(folder, stage.daysAgo(63, '20:05'), 'Total the expenses by quarter')
    .prompt('Total my expenses by quarter and put them in a CSV file.')
    .create('expenses.csv', 'quarter,total\nQ1,1240.50\nQ2,980.00\nQ3,1515.25\n')
    .answer('Three quarters are in `expenses.csv`. The fourth has no receipts yet.')
  const file = '.claude/handoffs/sessions/quarterly-expense-totals.md'
  const entry = [localMinute(session.nowMs), path.join(stage.home.path, file), 'n/a'].join(' · ')
  stage.home.write(
    {
      [file]: digestText(folder, session.nowMs, {
        goal: 'Expense totals for the tax return',
        next: NEXT_STEP,
        done: ['Totals for three quarters in `expenses.csv`'],
      }),
      '.claude/handoffs/index.md': `# Handoff Index\n\n- ${entry} · Next: ${NEXT_STEP}\n`,
    },
    session.nowMs,
  )
  session.quit()
}
