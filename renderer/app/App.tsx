import { lazy, type MouseEvent, type ReactNode, Suspense } from 'react'
import { call, isDesktop } from '../api/bridge'
import { useQuery } from '../api/use-query'
import { useAllCommands } from '../commands'
import { attempt } from '../domain/attempt'
import { StatusContext, useStatus } from '../domain/status'
import { Doctor } from '../features/doctor/Doctor'
import { TeamPartsContext } from '../domain/team'
import { DropZone } from '../features/handoff/DropZone'
import { DemoLabel, Notices } from '../features/notices/Notices'
import { StatusLine } from '../features/notices/StatusLine'
import { Warnings } from '../features/notices/Warnings'
import { Welcome } from '../features/notices/Welcome'
import { AllActivity, Sidebar } from '../features/projects/Sidebar'
import { RebootPage } from '../features/recovery/RebootPage'
import { RecoveryViews } from '../features/recovery/RecoveryViews'
import { Palette } from '../features/search/Palette'
import { ForMe } from '../features/team/ForMe'
import { Timeline } from '../features/timeline/Timeline'
import { CommandsContext } from '../stores/commands'
import { useNavigation } from '../stores/navigation'
import { useShownPane } from '../stores/pane'
import { useService } from '../stores/service'
import { Boundary, Loaded, Loading } from '../ui/states'
import './app.css'
import { Detail, Recovery } from './Detail'
import { PaneSwitch } from './PaneSwitch'
import { QuestionDialog } from './QuestionDialog'
import { TEAM_PARTS } from './team-parts'
import { Toasts } from './Toasts'
import { useShortcuts } from './use-shortcuts'
import { useTheme } from './use-theme'

const Settings = lazy(async () => ({
  default: (await import('../features/settings/Settings')).Settings,
}))

const NewHandoffPage = lazy(async () => ({
  default: (await import('../features/recovery/handoff/NewHandoffPage')).NewHandoffPage,
}))
const InboxPage = lazy(async () => ({
  default: (await import('../features/team/InboxPage')).InboxPage,
}))
const SendPage = lazy(async () => ({
  default: (await import('./SendPage')).SendPage,
}))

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
          views={
            <>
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
            <Suspense fallback={<Loading />}>
              <TeamPartsContext value={TEAM_PARTS}>
                <Page />
              </TeamPartsContext>
            </Suspense>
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

function Page(): ReactNode {
  const page = useNavigation((state) => state.page)
  const { projects, sessions, handoffs } = useStatus()
  switch (page) {
    case 'settings':
      return <Settings />
    case 'recovery':
      return <Recovery />
    case 'new-handoff':
      return <NewHandoffPage />
    case 'reboot':
      return <RebootPage />
    case 'doctor':
      return <Doctor />
    case 'inbox':
      return <InboxPage />
    case 'send':
      return <SendPage />
    case 'warnings':
      return <Warnings />
    case 'activity':
      if (projects + sessions + handoffs === 0) return <Welcome />
      return (
        <>
          <Timeline />
          <Detail />
        </>
      )
  }
}

/** The desktop window opens no others, so links go to the user's browser. */
function openLinkOutside(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null
  if (!link) return
  event.preventDefault()
  attempt(() => call('host.openLink', { url: link.href }))
}
