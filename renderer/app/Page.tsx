import type { ReactNode } from 'react'
import { useStatus } from '../domain/status'
import { Welcome } from '../features/notices/Welcome'
import { NowPage } from '../features/now/NowPage'
import { Timeline } from '../features/timeline/Timeline'
import { useNavigation } from '../stores/navigation'
import { onDemand } from '../ui/on-demand'
import { Detail, Recovery } from './Detail'

const Doctor = onDemand(async () => (await import('../features/doctor/Doctor')).Doctor)
const InboxPage = onDemand(async () => (await import('../features/team/InboxPage')).InboxPage)
const NewHandoffPage = onDemand(
  async () => (await import('../features/recovery/handoff/NewHandoffPage')).NewHandoffPage,
)
const RebootPage = onDemand(
  async () => (await import('../features/recovery/RebootPage')).RebootPage,
)
const ResultsPane = onDemand(
  async () => (await import('../features/search/ResultsPane')).ResultsPane,
)
const SendPage = onDemand(async () => (await import('./SendPage')).SendPage)
const Settings = onDemand(async () => (await import('../features/settings/Settings')).Settings)
const Warnings = onDemand(async () => (await import('../features/notices/Warnings')).Warnings)

/** All that stands beside the sidebar. */
export function Page(): ReactNode {
  const page = useNavigation((state) => state.page)
  const { projects, sessions, handoffs } = useStatus()
  switch (page) {
    case 'settings':
      return <Settings />
    case 'search':
      return (
        <>
          <ResultsPane />
          <Detail />
        </>
      )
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
    case 'now':
    case 'activity':
      if (projects + sessions + handoffs === 0) return <Welcome />
      if (page === 'now') return <NowPage />
      return (
        <>
          <Timeline />
          <Detail />
        </>
      )
  }
}
