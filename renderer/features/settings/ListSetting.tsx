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
  /** An added folder stays in the list while its project is excluded, and is not shown. */
  isShown?: (value: string) => boolean
}

export function ListSetting({ name, values, isShown, ...setting }: ListSettingProps): ReactNode {
  const tilde = useTilde()
  const shown = isShown ? values.filter(isShown) : values
  async function remove(value: string): Promise<void> {
    await changeSettings({ [name]: values.filter((other) => other !== value) })
    announce(`Removed ${tilde(value)}`, () => changeSettings({ [name]: values }))
  }
  return (
    <Setting {...setting}>
      {shown.length > 0 && (
        <Capped label={setting.label} items={shown} first={FIRST_VALUES}>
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
      )}
    </Setting>
  )
}
