import '@fontsource-variable/inter/wght.css'
import './ui/tokens.css'
import './ui/base.css'
import './ui/parts.css'
import './ui/pane.css'
import './ui/floating.css'
import './ui/entry.css'
import { createRoot } from 'react-dom/client'
import { keepLoaded } from './api/use-query'
import { App } from './app/App'
import { followEvents } from './app/events'
import { preloadNow } from './features/now/NowPage'
import { followNavigation } from './stores/pane'

const root = document.getElementById('root')
if (root) {
  followEvents()
  followNavigation()
  // The first screen needs all of these, so none waits for another to be drawn.
  keepLoaded('settings.get', {})
  preloadNow()
  keepLoaded('projects.list', {})
  keepLoaded('sessions.list', { needsRecovery: true })
  keepLoaded('mirror.status', {})
  createRoot(root).render(<App />)
}
