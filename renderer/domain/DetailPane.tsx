import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ResumeTarget } from '../../shared/contract/prompts'
import { useQuery } from '../api/use-query'
import { showTab, useNavigation } from '../stores/navigation'
import { Group } from '../ui/Group'
import { PaneHeader } from '../ui/PaneHeader'
import { PathText } from '../ui/PathText'
import { Loaded } from '../ui/states'
import { type Tab, Tabs } from '../ui/Tabs'
import { CodeBlock } from '../ui/text/Code'
import { CommandButton, CommandMenu } from './CommandButton'
import { describePrompt, useIsJustCopied } from './resume-prompt'
import { useTilde } from './status'

interface DetailPaneProps {
  title: string
  facts: ReactNode[]
  /** At the far end of the facts. */
  aside?: ReactNode
  /** Under the tabs' content. */
  footer?: ReactNode
  target: ResumeTarget
  /** Another entry is on its way to replace this one. */
  isStale?: boolean
  /** Buttons before the one that copies. */
  actions?: ReactNode
  /** Takes the place of copying as the primary action. Null leaves that to the tab. */
  primary?: ReactNode
  /** A preview of the resume prompt is added as the last, unless one has the id `prompt`. */
  tabs: [Tab, ...Tab[]]
}

/** The frame that sessions, handoffs and commits share. */
export function DetailPane(props: DetailPaneProps): ReactNode {
  const { title, facts, aside, footer, target, isStale = false, actions, primary, tabs } = props
  const tab = useNavigation((state) => state.tab)
  const isJustCopied = useIsJustCopied(target)
  const preview = { id: 'prompt', label: 'Resume prompt', content: <Preview target={target} /> }
  return (
    <div className="pane" aria-busy={isStale}>
      <PaneHeader
        title={title}
        facts={facts}
        aside={aside}
        actions={
          <>
            {actions}
            <CommandButton
              id="resume.copy"
              variant={primary === undefined ? 'primary' : 'plain'}
              className="copy-button"
            >
              {isJustCopied ? [<Check key="icon" />, 'Copied'] : undefined}
            </CommandButton>
            {primary}
            <CommandMenu menu="detail" />
          </>
        }
      />
      <Tabs
        subject={JSON.stringify(target)}
        tabs={tabs.some(({ id }) => id === preview.id) ? tabs : [...tabs, preview]}
        activeId={tab}
        onChange={showTab}
      />
      {footer}
    </div>
  )
}

function Preview({ target }: { target: ResumeTarget }): ReactNode {
  const query = useQuery('prompts.resume', { target })
  const tilde = useTilde()
  return (
    <Loaded query={query}>
      {(prompt) => (
        <div className="stack">
          <div className="stack tight">
            <p className="row detail">
              <span className="group-label grow">What gets copied</span>
              {describePrompt(prompt)}
            </p>
            <progress aria-label="Share of the budget" value={prompt.tokens} max={prompt.budget} />
            <CodeBlock code={prompt.prompt} language={null} />
          </div>
          {prompt.sources.length > 0 && (
            <Group label="Quoted from">
              {prompt.sources.map((path) => (
                <PathText key={path} path={tilde(path)} />
              ))}
            </Group>
          )}
        </div>
      )}
    </Loaded>
  )
}
