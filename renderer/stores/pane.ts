import { create } from 'zustand'
import { showPage, useNavigation } from './navigation'

export type PaneName = 'sidebar' | 'timeline' | 'detail'

/** The one pane that a narrow window shows. A wide one shows all three. */
const usePane = create<{ shown: PaneName }>()(() => ({ shown: 'timeline' }))

export const useShownPane = (): PaneName => usePane((state) => state.shown)
export const showPane = (shown: PaneName): void => usePane.setState({ shown })

/** Now or the timeline, whichever was up last. */
let mainPage: 'now' | 'activity' = 'now'

/** Leaves a page such as the settings for the one that it was opened from. */
export const closePage = (): void => showPage(mainPage)

/** Shows the pane that each move leads to, for as long as the page lives. */
export function followNavigation(): void {
  useNavigation.subscribe((now, before) => {
    if (before.page === 'now' || before.page === 'activity') mainPage = before.page
    if (now.visit === before.visit && now.page === before.page) return
    showPane(
      ['activity', 'search'].includes(now.page) && now.needsSelection ? 'timeline' : 'detail',
    )
  })
}
