import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { SECTION_HEADINGS } from '../../../../shared/format/section'
import { TEAM_FIELDS } from '../../../../shared/format/team-draft'
import { DRAFT_FIELDS, type HandoffDraft, Memory } from '../../../../shared/models/writing'
import { allSaved } from '../../../domain/saving'
import { Button } from '../../../ui/Button'
import { Group } from '../../../ui/Group'
import { TickRow, toggled } from '../../../ui/TickRow'
import { WithCode } from '../../../ui/text/WithCode'
import type { HandoffForm } from './use-handoff-form'

type FieldName = keyof HandoffDraft

const LABELS: Record<FieldName, string> = {
  goal: 'Goal',
  successCriteria: 'Success criteria',
  ...SECTION_HEADINGS,
  references: 'References',
  excerpts: 'Quotations',
  commands: 'Commands to run first',
  memories: 'Memories',
}

const ALWAYS_SHOWN: FieldName[] = ['goal', 'nextSteps']

function linesOf(draft: HandoffDraft, name: FieldName): string[] {
  const texts =
    name === 'memories' ? draft.memories.map(({ text }) => text) : [draft[name] ?? []].flat()
  // The dash tells a new item from a line that only wraps.
  const dash = Array.isArray(draft[name]) ? '- ' : ''
  return texts.map((text) => dash + text.split('\n').join(' '))
}

function changeOf(draft: HandoffDraft, name: FieldName, text: string): Partial<HandoffDraft> {
  if (name === 'goal' || name === 'successCriteria') return { [name]: text.trim() || null }
  const lines = text
    .split('\n')
    .map((line) => line.trim().replace(/^-(\s+|$)/, ''))
    .filter(Boolean)
  if (name !== 'memories') return { [name]: lines }
  const memoryOf = (line: string): Memory =>
    draft.memories.find((memory) => memory.text === line) ?? {
      ...Memory.parse({ text: '' }),
      text: line,
    }
  return { memories: lines.map(memoryOf) }
}

/** The fields that the dialect has a place for. Empty ones wait behind a button. */
export function Fields({ form, isForTeam }: { form: HandoffForm; isForTeam: boolean }): ReactNode {
  const { target, draft } = form.request
  const [opened, setOpened] = useState<FieldName[]>([])
  const names = isForTeam ? TEAM_FIELDS : DRAFT_FIELDS[target.dialect]
  const labels = isForTeam ? { ...LABELS, goal: 'Briefing' } : LABELS
  const isShown = (name: FieldName): boolean =>
    ALWAYS_SHOWN.includes(name) || opened.includes(name) || linesOf(draft, name).length > 0
  const open = (name: FieldName): void => setOpened(toggled(opened, name, true))
  return (
    <>
      {names.filter(isShown).map((name) => (
        <label key={name} className="draft-field">
          <span className="row">
            <span className="group-label grow">{labels[name]}</span>
            {Array.isArray(draft[name]) && (
              <span className="field-hint" aria-hidden>
                One on each line
              </span>
            )}
          </span>
          <textarea
            spellCheck={false}
            autoFocus={opened.at(-1) === name}
            defaultValue={linesOf(draft, name).join('\n')}
            onBlur={() => void allSaved()}
            onChange={(event) => {
              // A field that is emptied stays, under the cursor.
              open(name)
              form.edit(changeOf(draft, name, event.target.value))
            }}
          />
        </label>
      ))}
      {!isForTeam && <Carried form={form} />}
      <div className="more-fields">
        {names
          .filter((name) => !isShown(name))
          .map((name) => (
            <Button key={name} aria-label={`Add ${LABELS[name]}`} onClick={() => open(name)}>
              <Plus /> {LABELS[name]}
            </Button>
          ))}
      </div>
    </>
  )
}

function Carried({ form }: { form: HandoffForm }): ReactNode {
  const { dropped } = form.request.options
  const carried = form.preview.data?.carried
  const all = carried ? [...new Set([...carried, ...dropped])].sort() : []
  if (all.length === 0) return null
  return (
    <Group label="Failed approaches kept from the old handoff">
      {all.map((text) => (
        <TickRow
          key={text}
          isTicked={!dropped.includes(text)}
          onTick={(isKept) => form.choose({ dropped: toggled(dropped, text, !isKept) })}
        >
          <span className="item-text">
            <WithCode text={text} />
          </span>
        </TickRow>
      ))}
    </Group>
  )
}
