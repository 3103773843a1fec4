import { type ReactNode, useState } from 'react'
import { PageFrame } from '../../../domain/PageFrame'
import { useProject, useTilde } from '../../../domain/status'
import { useNavigation } from '../../../stores/navigation'
import { HandoffComposer } from './HandoffComposer'

/** A handoff for the chosen project, from its latest session if it has one. */
export function NewHandoffPage(): ReactNode {
  const project = useProject(useNavigation((state) => state.project))
  return project && <InWorktree first={project.threads[0]?.worktree ?? project.path} />
}

function InWorktree({ first }: { first: string }): ReactNode {
  const tilde = useTilde()
  // Another worktree may become the latest while the user writes.
  const [folder] = useState(first)
  return (
    <PageFrame title="New handoff" facts={[tilde(folder)]}>
      <HandoffComposer wish={{ folder }} />
    </PageFrame>
  )
}
