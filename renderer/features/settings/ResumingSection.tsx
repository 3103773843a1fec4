import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import type { Settings } from '../../../shared/models/settings'
import { changeSettings } from '../../domain/settings'
import { SwitchSetting, TextSetting } from './fields'

export function ResumingSection({ settings }: { settings: Settings }): ReactNode {
  return (
    <>
      <TextSetting
        label="Resume prompt budget"
        hint="For a project or a handoff. The least important parts are trimmed first."
        unit="tokens"
        value={String(settings.resumeBudgetTokens)}
        save={(text) => changeSettings({ resumeBudgetTokens: Number(text) })}
      />
      <TextSetting
        label="Recovery prompt budget"
        hint="The same for the prompt that continues an interrupted session."
        unit="tokens"
        value={String(settings.recoveryBudgetTokens)}
        save={(text) => changeSettings({ recoveryBudgetTokens: Number(text) })}
      />
      <TextSetting
        label="Terminal"
        hint="Resumes sessions. A program such as kitty, iterm, warp or wt, or its path."
        placeholder="The first one installed"
        value={settings.terminal ?? ''}
        save={(terminal) => changeSettings({ terminal: terminal || null })}
      />
      <TextSetting
        label="Editor"
        hint="Opens the files that a handoff names. A program such as code or zed, or its path."
        placeholder="The first one installed"
        value={settings.editor ?? ''}
        save={(editor) => changeSettings({ editor: editor || null })}
      />
      <SwitchSetting
        label="Notify at a checkpoint"
        hint={`Says when a live session’s context reaches ${formatCount(settings.checkpointTokens, 'token')}.`}
        value={settings.notifyAtCheckpoint}
        save={(notifyAtCheckpoint) => changeSettings({ notifyAtCheckpoint })}
      />
    </>
  )
}
