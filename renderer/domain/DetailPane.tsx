import * as Tabs from '@radix-ui/react-tabs'
import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ResumeTarget } from '../../shared/contract/prompts'
import { useQuery } from '../api/use-query'
import { showTab, useNavigation } from '../stores/navigation'
import { Group } from '../ui/Group'
import { PaneHeader } from '../ui/PaneHeader'
import { PathText } from '../ui/PathText'
import { Boundary, Loaded } from '../ui/states'
import { CodeBlock } from '../ui/text/Code'
import { CommandButton, CommandMenu } from './CommandButton'
import { describePrompt, useIsJustCopied } from './resume-prompt'
import { useTilde } from './status'

export interface Tab {
  id: string
  label: ReactNode
  content: ReactNode
  /** The content fills the panel and scrolls by itself. */
  isBare?: boolean
}

interface DetailPaneProps {
  title: string
  /** Takes the title's place while it is edited. */
  titleField?: ReactNode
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
  const { title, facts, aside, footer, target, isStale = false, actions, primary } = props
  const chosenId = useNavigation((state) => state.tab)
  const isJustCopied = useIsJustCopied(target)
  const preview: Tab = {
    id: 'prompt',
    label: 'Resume prompt',
    content: <Preview target={target} />,
  }
  const tabs = props.tabs.some(({ id }) => id === preview.id)
    ? props.tabs
    : [...props.tabs, preview]
  const shown = tabs.find(({ id }) => id === chosenId) ?? props.tabs[0]
  return (
    <Tabs.Root className="pane" aria-busy={isStale} value={shown.id} onValueChange={showTab}>
      <PaneHeader
        title={title}
        titleField={props.titleField}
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
      <Tabs.List className="tabs" loop={false}>
        {tabs.map(({ id, label }) => (
          <Tabs.Trigger key={id} value={id} data-tab={id}>
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content
        // Each entry's panel starts afresh.
        key={JSON.stringify([target, shown.id])}
        value={shown.id}
        className={shown.isBare ? 'pane-body bare' : 'pane-body'}
        tabIndex={shown.isBare ? undefined : 0}
      >
        <Boundary>{shown.content}</Boundary>
      </Tabs.Content>
      {footer}
    </Tabs.Root>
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
