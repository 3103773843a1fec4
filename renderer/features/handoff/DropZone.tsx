import { FileDown } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { isDesktop } from '../../api/bridge'
import { importDroppedFiles } from './drop'

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false

/** Covers the window while files are dragged over it. */
export function DropZone(): ReactNode {
  const [isOver, setOver] = useState(false)

  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    function onDragOver(event: DragEvent): void {
      if (!hasFiles(event)) return
      event.preventDefault()
      setOver(true)
    }
    function onDrop(event: DragEvent): void {
      if (!hasFiles(event)) return
      event.preventDefault()
      setOver(false)
      // On the desktop the preload reports the drop, with the paths.
      if (!isDesktop) importDroppedFiles([...(event.dataTransfer?.files ?? [])])
    }
    // Without the first, a drop just after the pointer enters an element would be refused.
    window.addEventListener('dragenter', onDragOver, { signal })
    window.addEventListener('dragover', onDragOver, { signal })
    window.addEventListener('drop', onDrop, { signal })
    return () => listening.abort()
  }, [])

  if (!isOver) return null
  return (
    <div className="drop-zone" onDragLeave={() => setOver(false)} onClick={() => setOver(false)}>
      <p className="floating row">
        <FileDown className="accent" /> Drop a file to read it as a handoff
      </p>
    </div>
  )
}
