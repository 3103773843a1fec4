import { Check, CircleAlert, X } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { attempt } from '../domain/attempt'
import { dismissToast, useToast } from '../stores/toast'
import { Button } from '../ui/Button'

const CONFIRMATION_MS = 5000

/** Confirmations leave by themselves. A failure stays until it is dismissed. */
export function Toasts(): ReactNode {
  const toast = useToast((state) => state.toast)
  useEffect(() => {
    if (toast?.tone !== 'ok') return
    const timer = setTimeout(dismissToast, CONFIRMATION_MS)
    return () => clearTimeout(timer)
  }, [toast])

  function undo(): void {
    dismissToast()
    attempt(() => toast?.undo?.())
  }

  return (
    <div className="toasts" role="status" aria-label="Last action">
      {toast && (
        <div className="toast row">
          {toast.tone === 'ok' ? <Check className="ok" /> : <CircleAlert className="bad" />}
          <span>{toast.text}</span>
          {toast.undo && (
            <Button variant="link" onClick={undo}>
              Undo
            </Button>
          )}
          {toast.tone === 'bad' && (
            <Button variant="quiet" title="Dismiss" onClick={dismissToast}>
              <X />
            </Button>
          )}
        </div>
      )}
    </div>
  )
}
