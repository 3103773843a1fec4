import type { ReactNode } from 'react'
import { formatCount, formatNumber } from '../../../../shared/format/amount'
import { formatMoment } from '../../../../shared/format/time'
import type { Checkpoint } from '../../../../shared/models/bundle'
import type { Session } from '../../../../shared/models/session'
import { call } from '../../../api/bridge'
import { useQuery } from '../../../api/use-query'
import { attempt, copyNamed } from '../../../domain/attempt'
import { useNow } from '../../../domain/status'
import { announce, complain } from '../../../stores/toast'
import { Button } from '../../../ui/Button'
import { Capped } from '../../../ui/Capped'
import { Fold } from '../../../ui/Fold'
import { Group } from '../../../ui/Group'
import { Failed } from '../../../ui/states'
import { CodeBlock } from '../../../ui/text/Code'

const FIRST_CHECKPOINTS = 3

const CAUSES: Record<Checkpoint['cause'], string> = {
  trigger: 'as the context filled',
  compaction: 'before a compaction',
  request: 'on request',
}

/** How full a live session's context is, and the checkpoints that were kept of any session. */
export function Checkpoints({ session }: { session: Session }): ReactNode {
  const query = useQuery('checkpoints.list', { session: session.id })
  const checkpoints = query.data ?? []
  if (!session.live && checkpoints.length === 0) return null

  async function keep(): Promise<void> {
    const kept = await call('checkpoints.keep', { session: session.id })
    query.retry()
    if (kept) announce('Checkpoint kept')
    else complain('No checkpoint was kept, since “Keep copies” is off in Settings.')
  }

  return (
    <Group label={session.live ? 'Context' : 'Checkpoints'}>
      {session.live && (
        <>
          {session.context ? (
            <Fullness {...session.context} />
          ) : (
            <p className="detail">Its transcript does not say how full it is.</p>
          )}
          <p className="detail">
            <Button variant="link" onClick={() => attempt(keep)}>
              Keep a checkpoint now
            </Button>
          </p>
        </>
      )}
      {query.error && <Failed error={query.error} retry={query.retry} />}
      <Capped label="Checkpoints" items={checkpoints} first={FIRST_CHECKPOINTS}>
        {(checkpoint) => <CheckpointRow key={checkpoint.at} checkpoint={checkpoint} />}
      </Capped>
    </Group>
  )
}

function Fullness({
  tokens,
  checkpointTokens,
  ceilingTokens,
}: NonNullable<Session['context']>): ReactNode {
  return (
    <>
      <progress aria-label="Context in use" value={tokens} max={ceilingTokens} />
      <p className="detail">
        <span className={tokens >= checkpointTokens ? 'warn' : undefined}>
          {formatCount(tokens, 'token')}
        </span>{' '}
        · checkpoint at {formatNumber(checkpointTokens)} · stay under {formatNumber(ceilingTokens)}
      </p>
    </>
  )
}

function CheckpointRow({
  checkpoint: { at, cause, markdown },
}: {
  checkpoint: Checkpoint
}): ReactNode {
  const now = useNow()
  const copy = (): Promise<void> => copyNamed('Checkpoint', markdown)
  return (
    <li>
      <Fold head={`Checkpoint ${CAUSES[cause]}, ${formatMoment(at, now)}`}>
        <div className="stack tight">
          <div>
            <Button onClick={() => attempt(copy)}>Copy checkpoint</Button>
          </div>
          <CodeBlock code={markdown} language="markdown" />
        </div>
      </Fold>
    </li>
  )
}
