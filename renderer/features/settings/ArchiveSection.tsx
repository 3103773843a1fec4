import { type ReactNode, useState } from 'react'
import { formatSize } from '../../../shared/format/amount'
import { describeTransfer, STAGE_LABELS } from '../../../shared/format/status'
import type { Warning } from '../../../shared/models/basics'
import type { Settings } from '../../../shared/models/settings'
import { call } from '../../api/bridge'
import { attempt } from '../../domain/attempt'
import { withFolder } from '../../domain/folders'
import { changeSettings } from '../../domain/settings'
import { useProgress, useStatus, useTilde } from '../../domain/status'
import { ask } from '../../stores/question'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { PathText } from '../../ui/PathText'
import { Problem } from '../../ui/states'
import { Setting, SwitchSetting, TextSetting } from './fields'

const TRANSFERS = {
  'archive.backUp': {
    title: 'Back up the archive to a folder',
    act: 'Back up',
    done: 'Backed up',
    nothing: 'The backup is up to date',
  },
  'archive.import': {
    title: 'Import a backup',
    act: 'Import',
    done: 'Imported',
    nothing: 'No session or handoff in that backup is new',
  },
}

export function ArchiveSection({ settings }: { settings: Settings }): ReactNode {
  const { archiveBytes, archivePath } = useStatus()
  const tilde = useTilde()
  const capBytes = settings.archiveCapMb && settings.archiveCapMb * 1e6
  return (
    <>
      <SwitchSetting
        label="Keep copies"
        hint="Of transcripts and of every handoff version. When off, nothing new is kept, and a deleted session stays only if it has a copy already."
        value={settings.keepCopies}
        save={(keepCopies) => changeSettings({ keepCopies })}
      />
      <TextSetting
        label="Size cap"
        hint="At the cap, copying pauses and Baton asks. It deletes nothing by itself."
        placeholder="None"
        unit="MB"
        value={String(settings.archiveCapMb ?? '')}
        save={(text) => changeSettings({ archiveCapMb: text === '' ? null : Number(text) })}
      />
      <Transfers />
      <Setting
        label={`${formatSize(archiveBytes)} in use`}
        hint={<PathText path={tilde(archivePath)} />}
        control={<Button onClick={askToDeleteCopies}>Delete copies…</Button>}
      >
        {capBytes && <progress aria-label="Share of the cap" value={archiveBytes} max={capBytes} />}
      </Setting>
    </>
  )
}

function Transfers(): ReactNode {
  const progress = useProgress()
  const [isBusy, setBusy] = useState(false)
  const [warnings, setWarnings] = useState<Warning[]>([])
  const tilde = useTilde()

  async function transfer(name: keyof typeof TRANSFERS, folder: string): Promise<void> {
    setBusy(true)
    setWarnings([])
    const result = await call(name, { folder }).finally(() => setBusy(false))
    const added = describeTransfer(result)
    setWarnings(result.warnings)
    announce(added ? `${TRANSFERS[name].done} ${added}` : TRANSFERS[name].nothing)
  }
  const button = (name: keyof typeof TRANSFERS): ReactNode => (
    <Button
      disabled={isBusy}
      onClick={() => attempt(() => withFolder(TRANSFERS[name], (folder) => transfer(name, folder)))}
    >
      {TRANSFERS[name].act}…
    </Button>
  )
  const isTransferring = progress?.stage === 'backing-up' || progress?.stage === 'importing'
  return (
    <Setting
      label="Backup"
      hint="Back up to a folder on another disk, and import it here or on another computer. Each adds only what is new."
      control={
        <>
          {button('archive.backUp')}
          {button('archive.import')}
        </>
      }
    >
      {(isBusy || isTransferring) && progress && (
        <progress
          aria-label={STAGE_LABELS[progress.stage]}
          value={progress.doneBytes}
          max={Math.max(1, progress.totalBytes)}
        />
      )}
      {warnings.map(({ path, message }) => (
        <Problem key={path} of={`${tilde(path)}: ${message}`} />
      ))}
    </Setting>
  )
}

function askToDeleteCopies(): void {
  ask({
    kind: 'loss',
    title: 'Delete every copy?',
    paragraphs: [
      'Deleted sessions, earlier handoff versions, past prompts and checkpoints that only Baton kept are lost for good.',
      'Handoffs that you dropped on the window stay, and so do your backups.',
      'Your agents’ own files remain, and are copied again while “Keep copies” is on.',
    ],
    act: 'Delete copies',
    async run() {
      await call('archive.deleteCopies', {})
      announce('Copies deleted')
    },
  })
}
