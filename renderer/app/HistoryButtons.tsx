import { ArrowLeft, ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { useHistory } from '../stores/history'
import { Button } from '../ui/Button'
import { BACK_KEY, FORWARD_KEY, shortcutLabel } from '../ui/keys'

export function HistoryButtons(): ReactNode {
  const { canGoBack, canGoForward } = useHistory()
  return (
    <>
      <Button
        variant="quiet"
        title={`Go back (${shortcutLabel(BACK_KEY)})`}
        aria-disabled={!canGoBack}
        onClick={() => canGoBack && history.back()}
      >
        <ArrowLeft />
      </Button>
      <Button
        variant="quiet"
        title={`Go forward (${shortcutLabel(FORWARD_KEY)})`}
        aria-disabled={!canGoForward}
        onClick={() => canGoForward && history.forward()}
      >
        <ArrowRight />
      </Button>
    </>
  )
}
