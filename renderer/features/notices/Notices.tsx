import type { ReactNode } from 'react'
import { formatSize } from '../../../shared/format/amount'
import type { Settings } from '../../../shared/models/settings'
import { call, isDesktop } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { CommandButton } from '../../domain/CommandButton'
import { changeSettings } from '../../domain/settings'
import { useStatus, useTilde } from '../../domain/status'
import { useNavigation } from '../../stores/navigation'
import { useService } from '../../stores/service'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { useIsDemo } from './commands'
import './notices.css'

/** What needs the user's eye. It stands at the foot of the window, so that it moves no row. */
export function Notices(): ReactNode {
  const isConnected = useService((state) => state.isConnected)
  const isInSettings = useNavigation((state) => state.page === 'settings')
  const { isArchiveFull } = useStatus()
  const isDemo = useIsDemo()
  const { settings, problem } = useQuery('settings.get', {}).data ?? {}

  function mostUrgent(): ReactNode {
    if (!isConnected) return <LostConnection />
    if (!settings) return null
    if (problem) return !isInSettings && <BrokenSettings problem={problem} />
    const { keepCopies, archiveCapMb, hasSeenArchiveNotice, startAtLogin } = settings
    if (keepCopies && isArchiveFull && archiveCapMb) return <CapQuestion capMb={archiveCapMb} />
    if (isDemo !== false) return null
    return (
      <>
        {keepCopies && !hasSeenArchiveNotice && <FirstStart />}
        {isDesktop && startAtLogin === null && !isInSettings && <LoginOffer />}
      </>
    )
  }

  return <div className="notices">{mostUrgent()}</div>
}

function SettingButton(props: { change: Partial<Settings>; children: ReactNode }): ReactNode {
  return (
    <Button onClick={() => attempt(() => changeSettings(props.change))}>{props.children}</Button>
  )
}

function LostConnection(): ReactNode {
  return (
    <Callout role="alert" tone="bad" lead="Connection lost">
      {isDesktop
        ? 'Baton’s background service stopped, and is being started again.'
        : 'This page keeps trying. If baton serve was started again, open the new address that it printed.'}
    </Callout>
  )
}

function BrokenSettings({ problem }: { problem: string }): ReactNode {
  return (
    <Callout
      role="alert"
      tone="bad"
      lead="Settings cannot be read"
      actions={<CommandButton id="settings" />}
    >
      {problem}
    </Callout>
  )
}

function CapQuestion({ capMb }: { capMb: number }): ReactNode {
  const { archiveBytes } = useStatus()
  const raisedMb = Math.ceil(2 * Math.max(capMb, archiveBytes / 1e6))
  return (
    <Callout
      role="alert"
      tone="warn"
      lead="The archive is full"
      details="Copying has paused. Nothing was deleted."
      actions={
        <>
          <SettingButton change={{ archiveCapMb: raisedMb }}>
            Raise to {formatSize(raisedMb * 1e6)}
          </SettingButton>
          <SettingButton change={{ archiveCapMb: null }}>Remove the cap</SettingButton>
          <CommandButton id="settings" />
        </>
      }
    >
      It has reached your cap of {formatSize(capMb * 1e6)}.
    </Callout>
  )
}

function FirstStart(): ReactNode {
  const { archivePath } = useStatus()
  const tilde = useTilde()
  return (
    <Callout
      tone="accent"
      lead="Baton keeps copies"
      details={
        <>
          They are in <code>{tilde(archivePath)}</code>, and never leave this machine.
        </>
      }
      actions={
        <>
          <CommandButton id="settings" />
          <SettingButton change={{ hasSeenArchiveNotice: true }}>Got it</SettingButton>
        </>
      }
    >
      Transcripts and handoffs stay readable after they are deleted or overwritten.
    </Callout>
  )
}

function LoginOffer(): ReactNode {
  async function accept(): Promise<void> {
    await changeSettings({ startAtLogin: true })
    const { loginProblem } = await call('host.desktop', {})
    if (loginProblem) throw new Error(loginProblem)
    announce('Baton will start at login')
  }
  return (
    <Callout
      tone="accent"
      lead="Keep Baton running"
      actions={
        <>
          <SettingButton change={{ startAtLogin: false }}>No thanks</SettingButton>
          <Button onClick={() => attempt(accept)}>Start at login</Button>
        </>
      }
    >
      Only then can it tell you of a crash, and reopen your sessions after a restart.
    </Callout>
  )
}
