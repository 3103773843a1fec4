import type { ComponentProps, ReactNode } from 'react'
import { describeWatched } from '../../../shared/format/status'
import type { Check } from '../../../shared/models/doctor'
import { useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import { PageFrame } from '../../domain/PageFrame'
import { useTilde } from '../../domain/status'
import { WarningList } from '../../domain/WarningList'
import { Capped } from '../../ui/Capped'
import { Group } from '../../ui/Group'
import { PathText } from '../../ui/PathText'
import { Loaded } from '../../ui/states'
import { StatusMark } from '../../ui/StatusMark'
import './doctor.css'

const FIRST_WATCHED = 20

const MARKS: Record<Check['status'], ComponentProps<typeof StatusMark>> = {
  ok: { shape: 'dot', tone: 'ok', children: 'Works' },
  off: { shape: 'ring', tone: 'dim', children: 'Off' },
  warning: { shape: 'open-diamond', tone: 'warn', children: 'Warning' },
  failed: { shape: 'triangle', tone: 'bad', children: 'Failed' },
}

export function Doctor(): ReactNode {
  const query = useQuery('doctor.report', {})
  const tilde = useTilde()
  return (
    <PageFrame
      title="Doctor"
      facts={['What Baton depends on, what it watches, and what it left out.']}
      actions={<CommandButton id="settings" />}
    >
      <Loaded query={query}>
        {({ checks, watched, skipped }) => (
          <div className="doctor stack">
            <Group label="Parts">
              <ul className="ruled">
                {checks.map(({ name, status, detail, path }) => (
                  <li key={name} className="part">
                    <strong>{name}</strong>
                    <StatusMark {...MARKS[status]} />
                    <div>
                      <p className="plain-text">{detail}</p>
                      {path && (
                        <span className="dim">
                          <PathText path={tilde(path)} />
                        </span>
                      )}
                    </div>
                  </li>
                ))}
              </ul>
            </Group>
            <Group label="Skipped">
              {skipped.length > 0 ? (
                <WarningList warnings={skipped} />
              ) : (
                <p className="dim">Nothing.</p>
              )}
            </Group>
            <Group label="Watched">
              <Capped className="ruled" items={watched} first={FIRST_WATCHED}>
                {(place) => (
                  <li key={place.holds + place.path} className="row">
                    <span className="grow">
                      <PathText path={tilde(place.path)} />
                    </span>
                    <span className="detail">{describeWatched(place)}</span>
                  </li>
                )}
              </Capped>
            </Group>
          </div>
        )}
      </Loaded>
    </PageFrame>
  )
}
