import { parsePatch } from 'diff'
import { type ReactNode, useMemo } from 'react'
import { tryOrNull } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import { extensionOf } from '../../../shared/format/path'
import type { SessionId } from '../../../shared/models/basics'
import type { Edit, EditVerdict } from '../../../shared/models/recovery'
import { call, copyText } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import type { Mark } from '../../domain/entries'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Capped } from '../../ui/Capped'
import { Diff } from '../../ui/diff/Diff'
import { fromUnified, type Hunk, tightened } from '../../ui/diff/hunks'
import { Fold } from '../../ui/Fold'
import { PathText } from '../../ui/PathText'
import { Loaded } from '../../ui/states'
import { Shape } from '../../ui/StatusMark'
import { CodeBlock } from '../../ui/text/Code'
import type { EditGroup } from './arrange'
import { PlaceLink, Tick } from './ItemRow'
import type { Ticks } from './use-recovery'

const FIRST_PATCHES = 3

const MARKS: Record<EditVerdict, Mark> = {
  committed: { shape: 'check', tone: 'ok' },
  uncommitted: { shape: 'check', tone: 'ok' },
  'changed-since': { shape: 'half', tone: 'warn' },
  reverted: { shape: 'back', tone: 'dim' },
  failed: { shape: 'cross', tone: 'bad' },
  'never-applied': { shape: 'dashed-ring', tone: 'warn' },
  unknown: { shape: 'small-ring', tone: 'dim' },
}

export function EditRow(props: { session: SessionId; group: EditGroup; ticks: Ticks }): ReactNode {
  const { edits, last, item } = props.group
  const lost = edits.findLast(({ isLost }) => isLost)
  const lostPatch = lost && <EditPatch session={props.session} edit={lost} isWholeFile />
  const others = edits.filter(({ isLost }) => !isLost)
  const mark = MARKS[last.verdict]
  const head = (
    <span className="edit-head grow">
      <span className="row">
        <PathText path={last.path} />
        {edits.length > 1 && <span className="detail">×{edits.length}</span>}
      </span>
      <span className={`row detail ${mark.tone}`}>
        <Shape {...mark} />
        <span>{last.detail}</span>
      </span>
    </span>
  )
  return (
    <li className="tick-row edit-row">
      <Tick item={item} ticks={props.ticks} />
      <Fold head={head} startsOpen={last.verdict === 'never-applied' && !last.isSuperseded}>
        <Capped className="stack tight" lead={lostPatch} items={others} first={FIRST_PATCHES}>
          {(edit, index) => <EditPatch key={index} session={props.session} edit={edit} />}
        </Capped>
      </Fold>
    </li>
  )
}

interface EditPatchProps {
  session: SessionId
  edit: Edit
  /** One patch for all the lost edits of the edit's file. */
  isWholeFile?: boolean
}

function EditPatch({ session, edit, isWholeFile }: EditPatchProps): ReactNode {
  const input = { id: session, path: edit.path, ...(!isWholeFile && { toolUseId: edit.toolUseId }) }
  const query = useQuery('recovery.patch', input)

  async function copy(exact: boolean): Promise<void> {
    const answer = call('recovery.patch', { ...input, exact })
    await copyText(answer.then(({ patch }) => patch))
    const { applies, secretsHidden } = await answer
    const caveat =
      secretsHidden > 0
        ? `${formatCount(secretsHidden, 'secret')} hidden`
        : 'it does not fit the file as it is now'
    announce(`Patch copied · ${applies ? 'ready for git apply' : caveat}`)
  }

  return (
    <li className="stack tight">
      <Loaded query={query}>
        {({ patch, secretsHidden, editCount, leftOutCount }) => (
          <>
            {isWholeFile && editCount + leftOutCount > 1 && (
              <p className="detail">
                {leftOutCount === 0
                  ? `One patch for the file’s ${editCount} lost edits.`
                  : `${editCount} of its ${editCount + leftOutCount} lost edits. The file has no place for the rest now.`}
              </p>
            )}
            <PatchText path={edit.path} patch={patch} />
            <div className="row patch-actions">
              {!edit.isOnDisk && patch !== '' && (
                <Button onClick={() => attempt(() => copy(false))}>Copy patch</Button>
              )}
              {!edit.isOnDisk && secretsHidden > 0 && (
                <Button onClick={() => attempt(() => copy(true))}>Copy with secrets</Button>
              )}
              <PlaceLink anchor={edit.anchor} at={edit.at} label="Show in the conversation" />
            </div>
          </>
        )}
      </Loaded>
    </li>
  )
}

function PatchText({ path, patch }: { path: string; patch: string }): ReactNode {
  const hunks = useMemo(() => hunksOf(patch), [patch])
  if (patch === '')
    return <p className="detail">A shell command wrote this file. Its text was not recorded.</p>
  if (!hunks) return <CodeBlock code={patch} language="diff" />
  return <Diff label={`Edit of ${path}`} hunks={hunks} language={extensionOf(path)} />
}

/** Null where hiding a secret of several lines has left the line counts wrong. */
function hunksOf(patch: string): Hunk[] | null {
  const hunks = tryOrNull(() => parsePatch(patch))?.flatMap((file) => file.hunks)
  return hunks?.map(fromUnified).map(tightened) ?? null
}
