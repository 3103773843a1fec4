import type { ReactNode } from 'react'
import { describeDismissal } from '../../../shared/format/team'
import { sentCard } from '../../../shared/format/team-cards'
import { formatDay } from '../../../shared/format/time'
import type { Sent } from '../../../shared/models/team-sending'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { openHandoffById } from '../../domain/open'
import '../../domain/page-frame.css'
import { useNow, useTilde } from '../../domain/status'
import type { TeamHandoff } from '../../stores/team'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { PaneHeader } from '../../ui/PaneHeader'
import { Loaded } from '../../ui/states'
import { StatusMark } from '../../ui/StatusMark'
import { CodeBlock } from '../../ui/text/Code'
import { copyCard } from './actions'
import { Card } from './Card'
import { SENT_MARKS } from './marks'
import './team.css'

interface SentPaneProps {
  handoff: TeamHandoff
  /** It fills the window, in place of the form that it was written in. */
  isPage?: boolean
}

/** The sent card. Its status follows the delivery as each step ends. */
export function SentPane({ handoff, isPage = false }: SentPaneProps): ReactNode {
  const now = useNow()
  return (
    <Loaded query={useQuery('team.sent', handoff)} isPane>
      {(sent) => (
        <div className={isPage ? 'pane page' : 'pane'}>
          <PaneHeader
            title={sent.card.topic}
            facts={[
              <StatusMark {...SENT_MARKS[sent.state]}>{SENT_MARKS[sent.state].word}</StatusMark>,
              sent.card.recipients.length > 0 && `To ${sent.card.recipients.join(', ')}`,
              `From ${sent.card.author}`,
              formatDay(`${sent.card.date}T00:00`, now),
            ]}
            actions={
              <>
                <Button onClick={() => attempt(() => copyCard(sentCard(sent)))}>Copy card</Button>
                {sent.state !== 'dismissed' && (
                  <Button onClick={() => attempt(() => view(sent))}>View</Button>
                )}
              </>
            }
          />
          <div role="group" aria-label="Sent card" className="pane-body card-body" tabIndex={0}>
            <div className="stack readable">
              {sent.state === 'unsent' && <WhatIsLeft sent={sent} />}
              {sent.state === 'dismissed' && <Dismissed sent={sent} />}
              <Card card={{ ...sent.card, openThreads: [], nextSteps: [], entryPoints: [] }} />
              {sent.state !== 'dismissed' && <Footer sent={sent} />}
            </div>
          </div>
        </div>
      )}
    </Loaded>
  )
}

async function view({ workspace, result }: Sent): Promise<void> {
  await call('mirror.refresh', { scope: { project: workspace } })
  const { handoffId } = await call('team.received', { workspace, id: result.sessionId })
  if (handoffId === null) throw new Error(`${result.absFile} is not indexed yet.`)
  await openHandoffById(handoffId)
}

function Dismissed({ sent: { workspace, id, result } }: { sent: Sent }): ReactNode {
  const tilde = useTilde()
  const restore = (): Promise<Sent> => call('team.undoDismissal', { workspace, id })
  return (
    <Callout
      tone="dim"
      lead="No push will deliver it"
      details={`Its text stays in ${tilde(result.absFile)}`}
      actions={<Button onClick={() => attempt(restore)}>Restore</Button>}
    />
  )
}

function WhatIsLeft({ sent }: { sent: Sent }): ReactNode {
  const { workspace, id, warnings, noticeToApprove, result, logPath } = sent
  const tilde = useTilde()
  const push = useQuery('team.get', { workspace }).data?.consents.find(
    ({ kind }) => kind === 'push',
  )
  const needsPush = result.memoryStatus !== 'ok'

  function sendAgain(): Promise<Sent> {
    const approvedNotice = noticeToApprove ?? undefined
    return call('team.deliver', {
      workspace,
      id,
      mayPush: needsPush,
      approvedNotice,
      followsUp: true,
    })
  }
  async function dismiss(): Promise<void> {
    const dismissed = await call('team.dismiss', { workspace, id })
    announce(describeDismissal(dismissed), () => call('team.undoDismissal', { workspace, id }))
  }

  return (
    <div className="stack">
      {warnings.map(({ message, lines }) => (
        <Callout key={message} role="alert" tone="warn" lead="Not finished">
          {message}
          {lines.length > 0 && (
            <div className="trouble stack tight">
              <CodeBlock code={lines.join('\n')} language={null} />
              <span className="detail">The log is in {tilde(logPath)}</span>
            </div>
          )}
        </Callout>
      ))}
      {noticeToApprove && (
        <Callout tone="accent" lead="This notice needs your approval">
          <p className="plain-text trouble">{noticeToApprove}</p>
        </Callout>
      )}
      <div className="row">
        <p className="grow detail">
          {needsPush && push && `This pushes to ${push.destination ?? 'origin'}. `}
          Nothing is sent twice.
        </p>
        <Button onClick={() => attempt(dismiss)}>Dismiss</Button>
        <Button variant="primary" aria-disabled={!push} onClick={() => push && attempt(sendAgain)}>
          {warnings.length > 0 ? 'Send again' : noticeToApprove ? 'Approve and send' : 'Send'}
        </Button>
      </div>
    </div>
  )
}

function Footer({
  sent: { state, status, notes, afterwards, suggestion, result },
}: {
  sent: Sent
}): ReactNode {
  return (
    <div className="sent-footer stack tight" role="status" aria-label="Delivery">
      <StatusMark {...SENT_MARKS[state]}>{status}</StatusMark>
      {result.artifactUrl && (
        <a href={result.artifactUrl} target="_blank" rel="noreferrer">
          {result.artifactUrl}
        </a>
      )}
      {[...notes, ...afterwards, ...(suggestion ? [suggestion] : [])].map((line) => (
        <p key={line} className="detail">
          {line}
        </p>
      ))}
    </div>
  )
}
