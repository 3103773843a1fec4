import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import type { Command } from '../../stores/commands'
import { showPage } from '../../stores/navigation'

export const useIsDemo = (): boolean | undefined => useQuery('host.info', {}).data?.isDemo

export function useNoticeCommands(): Command[] {
  const isDemo = useIsDemo()
  return [
    { id: 'warnings', title: 'Show warnings', run: () => showPage('warnings') },
    {
      id: 'demo',
      title: isDemo ? 'Leave the demo' : 'Try the demo',
      run: () => call('host.setDemo', { isDemo: !isDemo }),
    },
  ]
}
