import { useLayoutEffect } from 'react'
import { useQuery } from '../api/use-query'

/** Every colour token follows the root's `color-scheme`. */
export function useTheme(): void {
  const theme = useQuery('settings.get', {}).data?.settings.theme ?? 'system'
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme === 'system' ? '' : theme
  }, [theme])
}
