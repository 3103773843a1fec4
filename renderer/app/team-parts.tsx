import type { TeamParts } from '../domain/team'
import { onDemand } from '../ui/on-demand'

const Address = onDemand(async () => (await import('../features/team/Address')).Address)
const Outlook = onDemand(async () => (await import('../features/team/Outlook')).Outlook)

export const TEAM_PARTS: TeamParts = {
  address: (sending) => <Address {...sending} />,
  output: (sending) => <Outlook {...sending} />,
}
