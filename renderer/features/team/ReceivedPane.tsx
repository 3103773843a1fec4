import { type ReactNode, useState } from 'react'
import { receiverCard } from '../../../shared/format/team-cards'
import { formatDay } from '../../../shared/format/time'
import { formatVerdictCounts, isProblem, STATUS_WORDS } from '../../../shared/format/validation'
import type { Checkout, PickUp, Received } from '../../../shared/models/team-inbox'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { exportTo } from '../../domain/folders'
import { Menu } from '../../domain/Menu'
import { openHandoffById } from '../../domain/open'
import { copyComposed } from '../../domain/resume-prompt'
import { useNow, useTilde } from '../../domain/status'
import { STATUS_MARKS } from '../../domain/validation'
import type { TeamHandoff } from '../../stores/team'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import type { MenuItem } from '../../ui/Dropdown'
import { PaneHeader } from '../../ui/PaneHeader'
import { Loaded } from '../../ui/states'
import { Shape, StatusMark } from '../../ui/StatusMark'
import { WithCode } from '../../ui/text/WithCode'
import { copyCard } from './actions'
import { Card } from './Card'
import { CHECKOUT_MARKS, TRIAGE_MARKS } from './marks'
import { TriageBar } from './TriageBar'
import { UntoldBar } from './UntoldBar'

export function ReceivedPane({ handoff }: { handoff: TeamHandoff }): ReactNode {
  return (
    <Loaded query={useQuery('team.received', handoff)} isPane>
      {(received) => <Pane handoff={handoff} received={received} />}
    </Loaded>
  )
}

function Pane({ handoff, received }: { handoff: TeamHandoff; received: Received }): ReactNode {
  const { entry, card } = received
  const now = useNow()
  const plan = useQuery('team.planPickUp', handoff).data
  const [picked, setPicked] = useState<PickUp | null>(null)
  const [isPicking, setPicking] = useState(false)
  const mark = TRIAGE_MARKS[entry.status]
  const isPlanned = plan?.some(({ state }) => state === 'planned') ?? false

  async function pickUp(): Promise<void> {
    // The user agrees to a plan by seeing it.
    if (isPicking || !plan) return
    setPicking(true)
    const picking = call('team.pickUp', handoff)
    picking.then(setPicked, () => setPicked(null)).finally(() => setPicking(false))
    await copyComposed(picking.then(({ resume }) => resume))
  }

  const checkouts = picked?.checkouts ?? plan
  const missing = checkouts?.flatMap((one) => one.missing ?? []).join(' ')
  return (
    <div className="pane">
      <PaneHeader
        title={card.topic}
        facts={[
          <StatusMark {...mark}>{mark.word}</StatusMark>,
          `From ${card.author}`,
          formatDay(`${card.date}T00:00`, now),
          card.project,
        ]}
        actions={
          <>
            <Button
              variant="primary"
              title={`${isPlanned ? 'Check out the branches below, validate' : 'Validate'}, and copy the resume prompt`}
              aria-disabled={isPicking || !plan}
              onClick={() => attempt(pickUp)}
            >
              {isPicking ? 'Picking up…' : 'Pick up'}
            </Button>
            <Menu label="More actions" variant="icon" items={moreActions(handoff, received)} />
          </>
        }
      />
      <div role="group" aria-label="Card" className="pane-body card-body" tabIndex={0}>
        <div className="stack readable">
          {missing && (
            <Callout
              role="alert"
              tone="warn"
              lead="Work is missing"
              details={!picked?.validation && 'The handoff was not validated.'}
            >
              {missing}
            </Callout>
          )}
          {picked && (picked.validation ?? !missing) && <Checked picked={picked} />}
          <Card
            card={card}
            otherRepos={
              checkouts?.filter(({ repo }) => !card.repos.some((row) => row.repo === repo)) ?? []
            }
            underRepo={(repo) =>
              checkouts && <CheckoutLine checkout={checkouts.find((one) => one.repo === repo)} />
            }
          />
        </div>
      </div>
      {entry.isUntold && <UntoldBar entry={entry} />}
      <TriageBar entry={entry} />
    </div>
  )
}

function moreActions(handoff: TeamHandoff, { card, handoffId }: Received): MenuItem[] {
  const savePage = (folder: string): Promise<{ paths: string[] }> =>
    call('team.savePage', { ...handoff, folder })
  const items = [
    handoffId !== null && {
      title: 'Open the whole handoff',
      run: () => openHandoffById(handoffId),
    },
    { title: 'Copy card', run: () => copyCard(receiverCard(card)) },
    { title: 'Save as a page…', run: () => exportTo('Save as an HTML page', savePage) },
  ]
  return items
    .filter((item) => item !== false)
    .map(({ title, run }) => ({ title, run: () => attempt(run) }))
}

function CheckoutLine({ checkout }: { checkout: Checkout | undefined }): ReactNode {
  const tilde = useTilde()
  if (!checkout) return null
  const { state, message, folder, missing } = checkout
  return (
    <p className="checkout detail">
      <Shape {...CHECKOUT_MARKS[missing && state === 'on-branch' ? 'on-base' : state]} />
      <span>
        {tilde(folder)}: {state === 'planned' ? `picking up will ${message}` : message}
      </span>
    </p>
  )
}

function Checked({ picked: { validation } }: { picked: PickUp }): ReactNode {
  if (!validation) {
    return (
      <Callout role="status" tone="dim" lead="Not validated">
        Its branch is not checked out on this machine.
      </Callout>
    )
  }
  const { status, summary, counts, claims } = validation
  const details = (
    <>
      {formatVerdictCounts(counts)}
      {claims.filter(isProblem).map(({ line, text, evidence }) => (
        <p key={`${line} ${text}`}>
          <WithCode text={`${text} — ${evidence}`} />
        </p>
      ))}
    </>
  )
  return (
    <Callout
      role="status"
      tone={STATUS_MARKS[status].tone}
      lead={`Against HEAD: ${STATUS_WORDS[status].toLowerCase()}`}
      details={details}
    >
      {summary}
    </Callout>
  )
}
