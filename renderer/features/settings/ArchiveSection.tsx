import type { ReactNode } from 'react'
import { formatSize } from '../../../shared/format/amount'
import type { Settings } from '../../../shared/models/settings'
import { call } from '../../api/bridge'
import { changeSettings } from '../../domain/settings'
import { useStatus, useTilde } from '../../domain/status'
import { ask } from '../../stores/question'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { PathText } from '../../ui/PathText'
import { Setting, SwitchSetting, TextSetting } from './fields'

export function ArchiveSection({ settings }: { settings: Settings }): ReactNode {
  const { archiveBytes, archivePath } = useStatus()
  const tilde = useTilde()
  const capBytes = settings.archiveCapMb && settings.archiveCapMb * 1e6
  return (
    <>
      <SwitchSetting
        label="Keep copies"
        hint="Of transcripts and of every handoff version. When off, a session that its agent deletes leaves Baton too."
        value={settings.keepCopies}
        save={(keepCopies) => changeSettings({ keepCopies })}
      />
      <TextSetting
        label="Size cap"
        hint="At the cap, copying pauses and Baton asks. It deletes nothing by itself."
        placeholder="None"
        unit="MB"
        value={String(settings.archiveCapMb ?? '')}
        save={saveCap}
      />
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

async function saveCap(text: string): Promise<void> {
  if (text !== '' && !(Number(text) > 0 && Number.isFinite(Number(text)))) {
    throw new Error('Enter a number of megabytes, such as 2000, or nothing for no cap.')
  }
  await changeSettings({ archiveCapMb: text === '' ? null : Number(text) })
}

function askToDeleteCopies(): void {
  ask({
    kind: 'loss',
    title: 'Delete every copy?',
    paragraphs: [
      'Deleted sessions and earlier handoff versions that only Baton kept are lost for good.',
      'Your agents’ own files remain, and are copied again while “Keep copies” is on.',
    ],
    act: 'Delete copies',
    async run() {
      await call('archive.deleteCopies', {})
      announce('Copies deleted')
    },
  })
}
