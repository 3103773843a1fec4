import { Fragment, type ReactNode, useMemo } from 'react'
import { toolLabel, toolState } from '../../../shared/format/conversation'
import { extensionOf, relativeTo } from '../../../shared/format/path'
import type { ToolItem } from '../../../shared/models/conversation'
import { visitSubagent } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { Diff } from '../../ui/diff/Diff'
import { countLines, hunksBetween } from '../../ui/diff/hunks'
import { Fold, type FoldState } from '../../ui/Fold'
import { LineCounts } from '../../ui/LineCounts'
import { PathText } from '../../ui/PathText'
import { CodeBlock } from '../../ui/text/Code'
import { Markdown } from '../../ui/text/Markdown'
import { Marked } from '../../ui/text/Marked'
import { useOwner } from './context'

interface ToolCallProps {
  call: ToolItem
  fold: FoldState
  isTarget: boolean
  rest: ReactNode
}

export function ToolCall({ call, fold, isTarget, rest }: ToolCallProps): ReactNode {
  const { folder } = useOwner()
  // An edit holds an excerpt of its file, so all of it is context and its line numbers mean nothing.
  const edits = useMemo(
    () =>
      call.edits.map(({ before, after, ...file }) => ({
        ...file,
        hunks: hunksBetween(before?.text ?? '', after.text, Infinity),
      })),
    [call.edits],
  )
  const hunks = edits.flatMap((edit) => edit.hunks)
  const isCut = call.edits.some(
    ({ before, after }) => after.omittedChars + (before?.omittedChars ?? 0) > 0,
  )
  const summary = relativeTo(call.summary, folder)
  const isPath = edits.length > 0 || summary !== call.summary
  // The answer to an edit that worked only says so, but a search may have led to it.
  const showsOutput = edits.length === 0 || call.isError || isTarget

  const hasFailed = call.isError && !call.stop
  const state = toolState(call)

  const head = (
    <>
      <span className="step-name clip">{toolLabel(call)}</span>{' '}
      <span className={`grow clip dim ${call.input?.format === 'shell' ? 'mono' : ''}`}>
        {isPath ? <PathText path={summary} /> : <Marked text={summary} />}
      </span>
      {state && <span className={`step-state ${hasFailed ? 'bad' : 'dim'}`}>{state}</span>}
      {!call.isError && !isCut && hunks.length > 0 && (
        <LineCounts added={countLines(hunks, '+')} removed={countLines(hunks, '-')} />
      )}
    </>
  )

  return (
    <Fold state={fold} head={head}>
      <div className="stack tight">
        {edits.map((edit, index) => (
          <Fragment key={index}>
            {edit.isDeleted && <p className="dim">Deletes {relativeTo(edit.path, folder)}</p>}
            {edit.movedFrom !== null && edit.path !== edits[index - 1]?.path && (
              <p className="dim">
                Moves {relativeTo(edit.movedFrom, folder)} to {relativeTo(edit.path, folder)}
              </p>
            )}
            {edit.hunks.length > 0 && (
              <Diff
                label={`Edit of ${edit.path}`}
                caption={
                  edit.path !== call.summary && <PathText path={relativeTo(edit.path, folder)} />
                }
                hunks={edit.hunks}
                language={extensionOf(edit.path)}
              />
            )}
          </Fragment>
        ))}
        {/* A subagent's conversation repeats its brief, but it loads too late to be scrolled to. */}
        {(!call.subagent || isTarget) && <Arguments input={call.input} />}
        {call.subagent && <SubagentPart id={call.subagent.id} isUnfolded={!isTarget} />}
        {call.output && showsOutput && (
          <pre className={`output ${hasFailed ? 'failed' : 'dim'}`}>
            <Marked text={call.output.text.trimEnd() || 'No output'} />
          </pre>
        )}
        {rest}
      </div>
    </Fold>
  )
}

function SubagentPart(props: { id: string; isUnfolded: boolean }): ReactNode {
  const { id, Nested } = useOwner()
  if (props.isUnfolded) return <Nested subagent={props.id} />
  return (
    <p>
      <Button variant="link" onClick={() => visitSubagent(id, props.id)}>
        Read the subagent’s conversation
      </Button>
    </p>
  )
}

function Arguments({ input }: Pick<ToolItem, 'input'>): ReactNode {
  if (!input) return null
  if (input.format === 'markdown') return <Markdown text={input.text} />
  return <CodeBlock code={input.text} language={input.format === 'shell' ? 'bash' : 'json'} />
}
