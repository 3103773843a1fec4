import type { ReactNode } from 'react'
import { baseName } from '../../../shared/format/path'
import { formatWritten } from '../../../shared/format/time'
import type { HandoffId } from '../../../shared/models/basics'
import type { Handoff } from '../../../shared/models/handoff'
import { useQuery } from '../../api/use-query'
import { DetailPane, type Tab } from '../../domain/DetailPane'
import { handoffFate, handoffTitle } from '../../domain/entries'
import { useNow, useProjectLabel } from '../../domain/status'
import { ValidationLink } from '../../domain/validation'
import { Loaded } from '../../ui/states'
import './handoff.css'

interface HandoffPaneProps {
  id: HandoffId
  tabs: (handoff: Handoff) => [Tab, ...Tab[]]
}

export function HandoffPane({ id, tabs }: HandoffPaneProps): ReactNode {
  const now = useNow()
  const labelOf = useProjectLabel()
  const query = useQuery('handoffs.get', { id })
  return (
    <Loaded query={query} isPane>
      {(handoff) => {
        const { summary, content } = handoff
        const fate = handoffFate(summary)
        return (
          <DetailPane
            title={handoffTitle(summary)}
            facts={[
              <ValidationLink key={summary.id} handoff={summary} />,
              labelOf(summary.project),
              <span className="file-fact clip" title={summary.path}>
                {baseName(summary.path)}
              </span>,
              formatWritten(summary, now),
              content.commit && (
                <>
                  at <code>{content.commit.slice(0, 7)}</code>
                </>
              ),
              fate && <span className="warn">{fate}</span>,
            ]}
            target={{ handoff: summary.id }}
            isStale={query.isLoading}
            tabs={tabs(handoff)}
          />
        )
      }}
    </Loaded>
  )
}
