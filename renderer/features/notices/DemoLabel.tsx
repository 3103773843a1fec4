import { FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import { CommandButton } from '../../domain/CommandButton'
import { useIsDemo } from './commands'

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
