import type { ReactNode } from 'react'
import { create } from 'zustand'
import { formatCount } from '../../../shared/format/amount'
import type { HandoffId } from '../../../shared/models/basics'
import type { DiffFile } from '../../../shared/models/validation'
import { useQuery } from '../../api/use-query'
import { CappedGroup } from '../../ui/Capped'
import { type DiffLayout, FileDiff } from '../../ui/diff/FileDiff'
import { Facts } from '../../ui/Facts'
import { Fold } from '../../ui/Fold'
import { LineCounts } from '../../ui/LineCounts'
import { PathText } from '../../ui/PathText'
import { Segments } from '../../ui/Segments'
import { Empty, Loaded } from '../../ui/states'
import { WithCode } from '../../ui/text/WithCode'
import './validation.css'

const FIRST_FILES = 100
const MOST_OPEN_FILES = 8
const LAYOUTS: Record<DiffLayout, string> = { unified: 'Unified', split: 'Split' }
const OMISSIONS = {
  binary: 'A binary file has no lines to compare.',
  'too-large': 'This file is too large to compare here.',
}

const useLayout = create<{ layout: DiffLayout }>()(() => ({ layout: 'unified' }))

/** All that changed from a handoff's base to the working tree. */
export function Changes({ id }: { id: HandoffId }): ReactNode {
  const query = useQuery('validation.diff', { target: { handoff: id } })
  return (
    <Loaded query={query}>
      {({ from, files }) => {
        if (from === null) return <NoBase id={id} />
        if (files.length > 0) return <Files id={id} from={from} files={files} />
        return (
          <Empty title="No changes">
            <p>
              Apart from the handoff, the working tree is as it was at{' '}
              <code>{from.slice(0, 7)}</code>.
            </p>
          </Empty>
        )
      }}
    </Loaded>
  )
}

function NoBase({ id }: { id: HandoffId }): ReactNode {
  const validation = useQuery('validation.get', { target: { handoff: id } }).data
  const reasons = validation ? [validation.base.explanation, ...validation.notes] : []
  return (
    <Empty title="No commit to compare with">
      <p>
        <WithCode text={[...new Set(reasons)].join(' ')} />
      </p>
    </Empty>
  )
}

function Files({ id, from, files }: { id: HandoffId; from: string; files: DiffFile[] }): ReactNode {
  const layout = useLayout((state) => state.layout)
  const total = (side: 'added' | 'removed'): number =>
    files.reduce((sum, file) => sum + file[side], 0)
  const opening = files
    .filter(({ folded, change }) => !folded && change !== 'deleted')
    .slice(0, MOST_OPEN_FILES)
  const cited = files.filter(({ isCited }) => isCited)
  const groups = {
    'Cited by the handoff': cited,
    [cited.length > 0 ? 'Other files' : 'None is cited by the handoff']: files.filter(
      ({ isCited }) => !isCited,
    ),
  }
  return (
    <div className="stack">
      <div className="row">
        <p className="grow detail">
          From <code>{from.slice(0, 7)}</code> to the working tree ·{' '}
          {formatCount(files.length, 'file')}{' '}
          <LineCounts added={total('added')} removed={total('removed')} />
        </p>
        <Segments
          label="Layout"
          choices={LAYOUTS}
          value={layout}
          onChange={(chosen) => useLayout.setState({ layout: chosen })}
        />
      </div>
      {Object.entries(groups)

        .map(([label, items]) => (
          <CappedGroup
            key={label}
            label={label}
            className="changed-files"
            items={items}
            first={FIRST_FILES}
          >
            {(file) => (
              <li key={file.path}>
                <Fold head={<FileHead file={file} />} startsOpen={opening.includes(file)}>
                  <FilePatch id={id} file={file} layout={layout} />
                </Fold>
              </li>
            )}
          </CappedGroup>
        ))}
    </div>
  )
}

function FileHead({ file }: { file: DiffFile }): ReactNode {
  const { change, renamedFrom } = file
  const facts = [
    renamedFrom ? `renamed from ${renamedFrom}` : change !== 'modified' && change,
    file.isUncommitted && 'uncommitted',
    file.folded,
  ]
  return (
    <>
      <PathText path={file.path} />
      <span className="grow detail clip" title={renamedFrom ?? undefined}>
        <Facts of={facts} />
      </span>
      <LineCounts added={file.added} removed={file.removed} />
    </>
  )
}

function FilePatch({
  id,
  file,
  layout,
}: {
  id: HandoffId
  file: DiffFile
  layout: DiffLayout
}): ReactNode {
  const query = useQuery('validation.patch', { target: { handoff: id }, path: file.path })
  return (
    <Loaded query={query}>
      {({ hunks, omitted }) =>
        hunks.length > 0 ? (
          <FileDiff path={file.path} hunks={hunks} layout={layout} />
        ) : (
          <p className="detail no-lines">{omitted ? OMISSIONS[omitted] : 'No line has changed.'}</p>
        )
      }
    </Loaded>
  )
}
