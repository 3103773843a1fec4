import { Pin } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatClock, formatDay } from '../../../shared/format/time'
import type { Anchor } from '../../../shared/models/conversation'
import type { DraftItem } from '../../../shared/models/recovery'
import { useNow } from '../../domain/status'
import { showInConversation } from '../../stores/navigation'
import { WithCode } from '../../ui/text/WithCode'
import type { Ticks } from './use-recovery'

const FATES: Partial<Record<DraftItem['state'], string>> = {
  shortened: 'Shortened to fit',
  'left-out': 'Left out for lack of room',
}

/** For the sections whose items say nothing without the prompt's heading. */
const LEADS: Partial<Record<string, string>> = {
  plan: 'Approved plan',
  added: 'You added',
  tasks: 'Open task',
}

/** Without an item it only keeps the column. */
export function Tick({ item, ticks }: { item: DraftItem | undefined; ticks: Ticks }): ReactNode {
  if (!item) return <span className="no-tick" />
  return (
    <input
      type="checkbox"
      aria-label={item.text}
      title="Include in the prompt"
      checked={ticks.isTicked(item)}
      onChange={(event) => ticks.tick(item, event.target.checked)}
    />
  )
}

export function ItemRow({ item, ticks }: { item: DraftItem; ticks: Ticks }): ReactNode {
  const { text, anchor, at, state, section, isBeforeCompaction } = item
  const lead = LEADS[section]
  return (
    <li className="tick-row">
      <label className="tick-row grow">
        <Tick item={item} ticks={ticks} />
        <span className="grow">
          <span className="item-text" title={text}>
            {lead && <span className="dim">{lead}: </span>}
            <bdi>
              <WithCode text={text.replace(/^> ?/gm, '')} />
            </bdi>
          </span>
          {FATES[state] && <span className="detail warn">{FATES[state]}</span>}
        </span>
      </label>
      <RuleButton item={item} ticks={ticks} />
      {!anchor && item.isProjectRule && <span className="detail">project</span>}
      {anchor && (
        <PlaceLink
          anchor={anchor}
          at={at}
          label={isBeforeCompaction && section === 'rules' ? 'before compaction' : null}
        />
      )}
    </li>
  )
}

/** Makes a quote a rule in all of the project's prompts, or takes that back. */
function RuleButton({ item, ticks }: { item: DraftItem; ticks: Ticks }): ReactNode {
  const { quote, isProjectRule } = item
  if (quote === null) return null
  return (
    <button
      type="button"
      className="rule-button"
      aria-pressed={isProjectRule}
      aria-label={`Rule for this project: ${quote}`}
      title={
        isProjectRule
          ? 'A rule for this project. Click to take it back'
          : 'Make this a rule for this project'
      }
      onClick={() => ticks.setRule(quote, !isProjectRule)}
    >
      <Pin size={13} aria-hidden />
    </button>
  )
}

/** When something was said or done, which leads to its place in the conversation. */
export function PlaceLink(props: {
  anchor: Anchor
  at: string | null
  label: string | null
}): ReactNode {
  const { anchor, at, label } = props
  const now = useNow()
  return (
    <button
      type="button"
      className="place-link detail"
      title={`Show in the conversation${at ? ` (${formatDay(at, now)})` : ''}`}
      onClick={() => showInConversation(anchor)}
    >
      {label ?? (at ? formatClock(at) : 'show')}
    </button>
  )
}
