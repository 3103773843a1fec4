import { Ellipsis } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/Button'
import type * as dropdown from '../ui/Dropdown'
import { attempt } from './attempt'

interface MenuProps {
  label: string
  variant: 'icon' | 'quiet'
  items: dropdown.MenuItem[]
  /** What the button shows, in place of three dots. */
  children?: ReactNode
}

/** A button that opens a menu. The menu's code is large, so it loads on the first press. */
export function Menu({ label, variant, items, children = <Ellipsis /> }: MenuProps): ReactNode {
  const [loaded, setLoaded] = useState<typeof dropdown | null>(null)
  const button = { variant, title: label, children }
  if (loaded) return <loaded.Dropdown button={<Button {...button} />} items={items} />
  const load = (): void => attempt(async () => setLoaded(await import('../ui/Dropdown')))
  return <Button {...button} aria-haspopup="menu" aria-expanded={false} onClick={load} />
}
