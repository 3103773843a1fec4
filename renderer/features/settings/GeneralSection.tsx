import type { ReactNode } from 'react'
import type { DesktopState } from '../../../shared/models/desktop'
import type { Settings } from '../../../shared/models/settings'
import { call, isDesktop } from '../../api/bridge'
import { refresh } from '../../api/cache'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { changeSettings } from '../../domain/settings'
import { useTilde } from '../../domain/status'
import { Button } from '../../ui/Button'
import { IS_MAC } from '../../ui/keys'
import { StatusMark } from '../../ui/StatusMark'
import { ChoiceSetting, Setting, SwitchSetting, TextSetting } from './fields'

export function GeneralSection({ settings }: { settings: Settings }): ReactNode {
  const isDemo = useQuery('host.info', {}).data?.isDemo
  return (
    <>
      <ChoiceSetting
        label="Theme"
        hint="Light, dark, or whichever the system uses."
        choices={{ system: 'System', light: 'Light', dark: 'Dark' }}
        value={settings.theme}
        save={(theme) => changeSettings({ theme })}
      />
      {isDesktop && isDemo === false && <DesktopSettings settings={settings} />}
    </>
  )
}

function DesktopSettings({ settings }: { settings: Settings }): ReactNode {
  const desktop = useQuery('host.desktop', {}).data
  return (
    <>
      <SwitchSetting
        label="Start at login"
        hint={
          desktop?.lacksTray
            ? 'This desktop has no tray, so closing the window quits Baton unless this is on. Starting it again opens the window.'
            : 'In the tray, without a window.'
        }
        value={settings.startAtLogin ?? false}
        problem={desktop?.loginProblem}
        save={(startAtLogin) => changeSettings({ startAtLogin })}
      />
      <SwitchSetting
        label="Notifications"
        hint="When a session dies or a prompt is copied. The tray shows both either way."
        value={settings.notifications}
        problem={desktop?.notificationProblem}
        save={(notifications) => changeSettings({ notifications })}
      />
      <TextSetting
        label="Global shortcut"
        hint={`Opens the search from any program. Type its keys, such as ${IS_MAC ? 'Cmd+Option+B' : 'Ctrl+Alt+B'}.`}
        placeholder="None"
        value={settings.globalShortcut ?? ''}
        problem={desktop?.shortcutProblem}
        save={(keys) => changeSettings({ globalShortcut: keys.replaceAll(' ', '') || null })}
      />
      {desktop?.command && <CommandSetting command={desktop.command} />}
    </>
  )
}

function CommandSetting({ command }: { command: NonNullable<DesktopState['command']> }): ReactNode {
  const tilde = useTilde()
  async function install(): Promise<void> {
    await call('host.installCommand', {})
    refresh(['settings'])
  }
  return (
    <Setting
      label="The baton command"
      hint={
        <>
          For terminals and scripts, as <code>{tilde(command.path)}</code>. It needs no Node.
        </>
      }
      control={
        command.isInstalled ? (
          <StatusMark shape="dot" tone="ok">
            Installed
          </StatusMark>
        ) : (
          <Button onClick={() => attempt(install)}>Install command</Button>
        )
      }
    >
      {command.isInstalled && !command.isOnPath && (
        <p className="warn">
          Its folder is not on the PATH that Baton sees, or another baton comes first. Add the
          folder in your shell’s profile.
        </p>
      )}
    </Setting>
  )
}
