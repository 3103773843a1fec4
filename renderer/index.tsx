import '@fontsource-variable/inter/wght.css'
import './ui/tokens.css'
import './ui/base.css'
import './ui/parts.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/App'
import { followEvents } from './app/events'
import { followNavigation } from './stores/pane'

const root = document.getElementById('root')
if (root) {
  followEvents()
  followNavigation()
  createRoot(root).render(<App />)
}
