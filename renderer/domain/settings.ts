import type { Settings } from '../../shared/models/settings'
import { call } from '../api/bridge'

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  // Checked here too, so that a refusal is the setting's own sentence. The schema loads on first use.
  const { Settings: schema } = await import('../../shared/models/settings')
  const [issue] = schema.partial().safeParse(change).error?.issues ?? []
  if (issue) throw new Error(`${issue.message}.`)
  await call('settings.update', change)
}
