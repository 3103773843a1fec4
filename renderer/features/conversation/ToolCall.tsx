import { Fragment, type ReactNode, useMemo } from 'react'
import { extensionOf, relativeTo } from '../../../shared/format/path'
import { printable } from '../../../shared/format/printable'
import type { ConversationItem } from '../../../shared/models/conversation'
import { Diff } from '../../ui/diff/Diff'
import { countLines, hunksBetween } from '../../ui/diff/hunks'
import { Fold, type FoldState } from '../../ui/Fold'
import { LineCounts } from '../../ui/LineCounts'
import { PathText } from '../../ui/PathText'
import { CodeBlock } from '../../ui/text/Code'
import { Markdown } from '../../ui/text/Markdown'
import { Marked } from '../../ui/text/Marked'
import { useOwner } from './context'

type Call = Extract<ConversationItem, { kind: 'tool' }>

interface ToolCallProps {
  call: Call
  fold: FoldState
  isTarget: boolean
  rest: ReactNode
}

const STOPS = { refused: 'Refused', skipped: 'Skipped', 'cut-off': 'Cut off' }

export function ToolCall({ call, fold, isTarget, rest }: ToolCallProps): ReactNode {
  const { folder, Nested } = useOwner()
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

  const head = (
    <>
      <span className="step-name clip">{stepName(call)}</span>{' '}
      <span className={`grow clip dim ${call.input?.format === 'shell' ? 'mono' : ''}`}>
        {isPath ? <PathText path={summary} /> : <Marked text={summary} />}
      </span>
      {call.stop && <span className="step-state dim">{STOPS[call.stop]}</span>}
      {hasFailed && <span className="step-state bad">Failed</span>}
      {!call.output && <span className="step-state dim">No result</span>}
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
        {call.subagent ? <Nested subagent={call.subagent.id} /> : <Arguments input={call.input} />}
        {call.output && showsOutput && (
          <pre className={`output ${hasFailed ? 'failed' : 'dim'}`}>
            <Marked text={printable(call.output.text).trimEnd() || 'No output'} />
          </pre>
        )}
        {rest}
      </div>
    </Fold>
  )
}

function Arguments({ input }: Pick<Call, 'input'>): ReactNode {
  if (!input) return null
  if (input.format === 'markdown') return <Markdown text={input.text} />
  return <CodeBlock code={input.text} language={input.format === 'shell' ? 'bash' : 'json'} />
}

/** `mcp__github__get_issue` reads as `github · get_issue`, and `exec_command` as `Shell`. */
function stepName({ tool, subagent, input }: Call): string {
  if (subagent) return 'Subagent'
  if (tool.startsWith('mcp__')) return tool.split('__').slice(1).join(' · ')
  return input?.format === 'shell' && /^[a-z]/.test(tool) ? 'Shell' : tool
}
