import { type MouseEvent, type ReactNode, useLayoutEffect } from 'react'
import { call, isDesktop } from '../api/bridge'
import { useQuery } from '../api/use-query'
import { useAllCommands } from '../commands'
import { attempt } from '../domain/attempt'
import { StatusContext } from '../domain/status'
import { type TeamParts, TeamPartsContext } from '../domain/team'
import { DropZone } from '../features/handoff/DropZone'
import { Notices } from '../features/notices/Notices'
import { DemoLabel, StatusLine } from '../features/notices/StatusLine'
import { NowItem } from '../features/now/NowPage'
import { AllActivity, Sidebar } from '../features/projects/Sidebar'
import { RecoveryViews } from '../features/recovery/RecoveryViews'
import { Palette } from '../features/search/Palette'
import { ForMe } from '../features/team/ForMe'
import { CommandsContext } from '../stores/commands'
import { useShownPane } from '../stores/pane'
import { useService } from '../stores/service'
import { onDemand } from '../ui/on-demand'
import { Boundary, Loaded } from '../ui/states'
import './app.css'
import { HistoryButtons } from './HistoryButtons'
import { Page } from './Page'
import { PaneSwitch } from './PaneSwitch'
import { QuestionDialog } from './QuestionDialog'
import { Toasts } from './Toasts'
import { useShortcuts } from './use-shortcuts'

const Address = onDemand(async () => (await import('../features/team/Address')).Address)
const Outlook = onDemand(async () => (await import('../features/team/Outlook')).Outlook)

const TEAM_PARTS: TeamParts = {
  address: (sending) => <Address {...sending} />,
  output: (sending) => <Outlook {...sending} />,
}

export function App(): ReactNode {
  const homeCount = useService((state) => state.homeCount)
  return (
    <Boundary key={homeCount}>
      <Home />
    </Boundary>
  )
}

function Home(): ReactNode {
  return (
    <Loaded query={useQuery('mirror.status', {})} isPane>
      {(status) => (
        <StatusContext value={status}>
          <Window />
        </StatusContext>
      )}
    </Loaded>
  )
}

function Window(): ReactNode {
  const commands = useAllCommands()
  const shownPane = useShownPane()
  useShortcuts(commands)
  useTheme()
  return (
    <CommandsContext value={commands}>
      <div
        className="window"
        data-shown={shownPane}
        onClick={isDesktop ? openLinkOutside : undefined}
      >
        <PaneSwitch />
        <Sidebar
          history={<HistoryButtons />}
          views={
            <>
              <NowItem />
              <RecoveryViews />
              <ForMe />
              <AllActivity />
            </>
          }
          footer={
            <>
              <DemoLabel />
              <StatusLine />
            </>
          }
        />
        <main>
          <div className="workspace">
            <TeamPartsContext value={TEAM_PARTS}>
              <Page />
            </TeamPartsContext>
          </div>
          <Toasts />
          <Notices />
        </main>
      </div>
      <Palette />
      <QuestionDialog />
      <DropZone />
    </CommandsContext>
  )
}

/** The desktop window opens no others, so links go to the user's browser. */
function openLinkOutside(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null
  if (!link) return
  event.preventDefault()
  attempt(() => call('host.openLink', { url: link.href }))
}

/** Every colour token follows the root's `color-scheme`. */
function useTheme(): void {
  const theme = useQuery('settings.get', {}).data?.settings.theme ?? 'system'
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme === 'system' ? '' : theme
  }, [theme])
}
