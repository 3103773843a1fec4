import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Agent } from '../../../shared/models/session'
import { attempt } from '../../domain/attempt'
import { changeSettings } from '../../domain/settings'
import { useTilde } from '../../domain/status'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Capped } from '../../ui/Capped'
import { PathText } from '../../ui/PathText'
import { Setting, type SettingProps } from './fields'

const FIRST_VALUES = 8

interface ListSettingProps extends SettingProps {
  name: `${Agent}Folders` | 'folders' | 'handoffFiles' | 'handoffPatterns' | 'excludedProjects'
  values: string[]
}

export function ListSetting({ name, values, ...setting }: ListSettingProps): ReactNode {
  const tilde = useTilde()
  async function remove(value: string): Promise<void> {
    await changeSettings({ [name]: values.filter((other) => other !== value) })
    announce(`Removed ${tilde(value)}`, () => changeSettings({ [name]: values }))
  }
  return (
    <Setting {...setting}>
      {values.length > 0 && (
        <ul aria-label={setting.label}>
          <Capped items={values} first={FIRST_VALUES}>
            {(value) => (
              <li key={value} className="row">
                <span className="grow">
                  <PathText path={tilde(value)} />
                </span>
                <Button
                  variant="quiet"
                  title={`Remove ${tilde(value)}`}
                  onClick={() => attempt(() => remove(value))}
                >
                  <X />
                </Button>
              </li>
            )}
          </Capped>
        </ul>
      )}
    </Setting>
  )
}
