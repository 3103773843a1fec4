import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { CHANNELS } from '../../shared/channels'
import type { Bridge } from '../../shared/contract'
import type { BatonEvent } from '../../shared/events'

const listeners = new Set<(event: BatonEvent) => void>()

function emit(event: BatonEvent): void {
  for (const listener of listeners) listener(event)
}

ipcRenderer.on(CHANNELS.event, (_sender, event: BatonEvent) => emit(event))

window.addEventListener('dragover', (event) => {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault()
})

window.addEventListener('drop', (event) => {
  const files = [...(event.dataTransfer?.files ?? [])]
  if (files.length === 0) return
  event.preventDefault()
  // A file that lives only in memory has no path.
  const paths = files.map((file) => webUtils.getPathForFile(file)).filter((path) => path !== '')
  if (paths.length > 0) emit({ type: 'files-dropped', paths })
})

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input),
  subscribe(listener) {
    listeners.add(listener)
    if (listeners.size === 1) ipcRenderer.send(CHANNELS.listening)
    return () => listeners.delete(listener)
  },
}

contextBridge.exposeInMainWorld('baton', bridge)
