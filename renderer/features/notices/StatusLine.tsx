import { FlaskConical, Settings, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount, formatNumber } from '../../../shared/format/amount'
import { STAGE_LABELS } from '../../../shared/format/status'
import type { Progress } from '../../../shared/models/status'
import { CommandButton } from '../../domain/CommandButton'
import { useProgress, useStatus } from '../../domain/status'
import { showPage, useNavigation } from '../../stores/navigation'
import { useService } from '../../stores/service'
import { useIsDemo } from './commands'

export function ProgressBar({ progress }: { progress: Progress }): ReactNode {
  const { stage, doneFiles, totalFiles, doneBytes, totalBytes } = progress
  const files = `${formatNumber(doneFiles)} of ${formatCount(totalFiles, 'file')}`
  return (
    <div className="progress-bar stack tight detail">
      <span className="clip" title={files}>
        {STAGE_LABELS[stage]}
        <span className="when-wide"> {files}</span>
      </span>
      <progress aria-label={STAGE_LABELS[stage]} value={doneBytes} max={Math.max(1, totalBytes)} />
    </div>
  )
}

/** The foot of the sidebar: how far the mirror is, and what it could not read. */
export function StatusLine(): ReactNode {
  const { hasScanned, sessions, warningCount } = useStatus()
  const progress = useProgress()
  const isConnected = useService((state) => state.isConnected)
  const isShowingWarnings = useNavigation((state) => state.page === 'warnings')
  const upToDate = (
    <>
      Up to date<span className="when-wide"> · {formatCount(sessions, 'session')}</span>
    </>
  )
  const state = hasScanned ? upToDate : 'Looking…'
  return (
    <div className="status-line">
      {warningCount > 0 && (
        <button
          type="button"
          className="nav-item row detail"
          aria-current={isShowingWarnings}
          onClick={() => showPage('warnings')}
        >
          <TriangleAlert className="warn" /> {formatCount(warningCount, 'warning')}
        </button>
      )}
      <div className="row">
        <div className="grow">
          {progress ? (
            <ProgressBar progress={progress} />
          ) : (
            <p className="detail clip">{isConnected ? state : 'Not connected'}</p>
          )}
        </div>
        <CommandButton id="settings" variant="quiet">
          <Settings />
        </CommandButton>
      </div>
    </div>
  )
}

export function DemoLabel(): ReactNode {
  if (!useIsDemo()) return null
  return (
    <div className="demo-label row">
      <FlaskConical className="accent" />
      <strong className="grow">Sample data</strong>
      <CommandButton id="demo" variant="link">
        Leave
      </CommandButton>
    </div>
  )
}
