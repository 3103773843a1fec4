import type { ReactNode } from 'react'
import { useQuery } from '../../api/use-query'
import { PageFrame } from '../../domain/PageFrame'
import { WarningList } from '../../domain/WarningList'
import { Empty, Loaded } from '../../ui/states'

export function Warnings(): ReactNode {
  const query = useQuery('mirror.warnings', {})
  return (
    <PageFrame
      title="Warnings"
      facts={['What Baton could not read, or had to guess. The rest of each file is indexed.']}
    >
      <Loaded query={query}>
        {(warnings) =>
          warnings.length > 0 ? (
            <WarningList warnings={warnings} />
          ) : (
            <Empty title="No warnings">
              <p>Every file was read in full.</p>
            </Empty>
          )
        }
      </Loaded>
    </PageFrame>
  )
}
