import { type ReactNode, useMemo } from 'react'
import type { DraftItem, Recovery } from '../../../shared/models/recovery'
import { CappedGroup } from '../../ui/Capped'
import { PathText } from '../../ui/PathText'
import { WithCode } from '../../ui/text/WithCode'
import { arrange, type EditGroup } from './arrange'
import { EditRow } from './EditRow'
import { ItemRow, Tick } from './ItemRow'
import type { Ticks } from './use-recovery'

const FIRST_ROWS = 12

/** The prompt's sections under each label. The rest goes under the last. */
const BEFORE_FILES = {
  Task: ['task', 'added', 'plan'],
  Rules: ['rules'],
  'What it said and did since': ['replies', 'stopped', 'tasks'],
}
const AFTER_FILES = {
  'Undone by the agent': ['deadEnds'],
  'Earlier messages': ['closed', 'history'],
}
const LABELLED = Object.values({ ...BEFORE_FILES, ...AFTER_FILES }).flat()

/** All that the prompt is made of, to tick off and to look up. */
export function Findings({ recovery, ticks }: { recovery: Recovery; ticks: Ticks }): ReactNode {
  const { items, edits, superseded, otherChanges } = useMemo(() => arrange(recovery), [recovery])
  const itemRow = (item: DraftItem): ReactNode => (
    <ItemRow key={item.id} item={item} ticks={ticks} />
  )
  const editRow = (group: EditGroup): ReactNode => (
    <EditRow key={group.key} session={recovery.sessionId} group={group} ticks={ticks} />
  )
  const groups = (labels: Record<string, string[]>): ReactNode =>
    Object.entries(labels).map(([label, sections]) => (
      <Rows
        key={label}
        label={label}
        rows={sections.flatMap((id) => items.filter((item) => item.section === id))}
        draw={itemRow}
      />
    ))
  return (
    <>
      {groups(BEFORE_FILES)}
      <Rows label="Its edits, against the working tree" rows={edits} draw={editRow} />
      <Rows
        label="Other changes in the working tree"
        rows={otherChanges}
        draw={({ path, state, command, item }) => (
          <li key={path} className="tick-row">
            <Tick item={item} ticks={ticks} />
            <span className="grow">
              <PathText path={path} />
              {command && (
                <span className="detail clip" title={command}>
                  <WithCode text={`perhaps by \`${command}\``} />
                </span>
              )}
            </span>
            <span className="detail">{state}</span>
          </li>
        )}
      />
      {groups(AFTER_FILES)}
      <Rows label="Edits that it replaced later" rows={superseded} first={1} draw={editRow} />
      <Rows
        label="Added by Baton"
        rows={items.filter((item) => !LABELLED.includes(item.section))}
        draw={itemRow}
      />
    </>
  )
}

interface RowsProps<Row> {
  label: string
  rows: Row[]
  first?: number
  draw: (row: Row) => ReactNode
}

function Rows<Row>({ label, rows, first = FIRST_ROWS, draw }: RowsProps<Row>): ReactNode {
  return (
    <CappedGroup label={label} className="ruled findings" items={rows} first={first}>
      {draw}
    </CappedGroup>
  )
}
