import type { EditStep } from '../log/steps'
import { type Fate, fatesIn, mayHaveRun } from './chain'
import type { Evidence } from './evidence'
import { FileText, plain } from './file-text'
import { judgeByGitAndTimes } from './file-times'
import { judged, type Judgement } from './judgement'
import { presenceOf } from './presence'
import { hasUnknownContent, isShellEdit, replacesFile, type ShellEdit } from './shell-edits'

const FAILURES: [RegExp, string][] = [
  [/not found in file|failed to find/i, 'text not found'],
  [/Found \d+ matches/, 'text found more than once'],
  [/has not been read/, 'file not read first'],
  [/modified since/, 'file changed meanwhile'],
  [/does not exist|ENOENT|No such file/, 'no such file'],
  [/No changes to make/, 'nothing to change'],
  [/EACCES|EPERM|EROFS|permission denied/i, 'no permission'],
  [/ENOSPC/, 'disk full'],
]

/** The verdicts of one file's edits, in their order. In place of evidence, why there is none. */
export function judgeFile(
  edits: readonly EditStep[],
  evidence: Evidence | string,
  otherBranch: string | null,
): Judgement[] {
  const file = typeof evidence === 'string' ? null : new EditedFile(edits, evidence, otherBranch)
  const lastApplied = edits.findLastIndex(({ outcome }) => outcome === 'succeeded')
  return edits.map((edit, at) => {
    if (mayHaveRun(edit) && file) return file.judge(edit)
    if (mayHaveRun(edit) && typeof evidence === 'string') return judged('unknown', evidence)
    // After an error the agent tries again with other text. A refusal is made up for only exactly.
    const isSuperseded = (edit.outcome !== 'refused' && at < lastApplied) || !!file?.holds(edit)
    if (edit.outcome !== 'failed') {
      const detail = edit.outcome === 'refused' ? 'Refused before it ran' : 'Never ran'
      return judged('never-applied', detail, { isSuperseded })
    }
    const cause = FAILURES.find(([pattern]) => pattern.test(edit.error))?.[1]
    return judged('failed', `Failed: ${cause ?? 'the tool reported an error'}`, { isSuperseded })
  })
}

class EditedFile {
  private readonly edits: readonly EditStep[]
  private readonly evidence: Evidence
  private readonly otherBranch: string | null
  private readonly disk: FileText | null
  /** The last edit that may have run. */
  private readonly last: EditStep | undefined
  private readonly fates = new Map<string, Map<EditStep, Fate>>()
  private hasUncommittedEdit = false

  constructor(edits: readonly EditStep[], evidence: Evidence, otherBranch: string | null) {
    this.edits = edits
    this.evidence = evidence
    this.otherBranch = otherBranch
    this.last = edits.findLast(mayHaveRun)
    this.disk = evidence.disk.state === 'read' ? new FileText(plain(evidence.disk.text)) : null
  }

  holds(edit: EditStep): boolean {
    if (edit.isDeleted) return this.evidence.disk.state === 'absent'
    return this.disk !== null && presenceOf(edit, this.disk) === 'present'
  }

  /** Call it in the order of the edits. */
  judge(edit: EditStep): Judgement {
    const { disk, renamedTo } = this.evidence
    if (hasUnknownContent(edit)) return this.byGitAndTimes(edit)
    if (disk.state === 'unreadable') return judged('unknown', `Not checked: ${disk.cause}`)
    if (edit.isDeleted) return this.deletion(edit)
    const fate =
      this.disk === null && this.isDeletedAfter(edit) ? 'replaced' : this.fateIn(this.disk, edit)
    // Unlike an edit tool, sed succeeds where it finds nothing, and may leave some of the old text.
    const isOpen = fate === 'gone' || fate === 'unsure' || fate === 'partly'
    if (isOpen && isShellEdit(edit) && edit.by === 'sed') return this.byGitAndTimes(edit)
    const isCommitted = this.isInHead(edit)
    this.hasUncommittedEdit ||= !isCommitted && (fate === 'present' || fate === 'replaced')
    if (fate === 'present' || (fate === 'replaced' && isCommitted)) {
      const judgement = isCommitted ? this.committed(edit) : this.uncommitted()
      const detail = judgement.detail + (renamedTo === null ? '' : `, now in ${renamedTo}`)
      return {
        ...judgement,
        detail,
        isOnDisk: fate === 'present',
        isSuperseded: judgement.isSuperseded || fate !== 'present',
      }
    }
    if (fate === 'replaced') {
      return judged('reverted', 'Replaced by a later edit', { isSuperseded: true })
    }
    if (fate === 'unsure') return judged('unknown', 'Both the old and the new text are in the file')
    return this.keptElsewhere(edit) ?? this.lost(edit, fate)
  }

  private byGitAndTimes(edit: ShellEdit): Judgement {
    const isReplaced = this.edits
      .slice(this.edits.indexOf(edit) + 1)
      .some((later) => later.outcome === 'succeeded' && replacesFile(later))
    const judgement = judgeByGitAndTimes(edit, this.evidence, isReplaced, this.otherBranch)
    this.hasUncommittedEdit ||= judgement.verdict === 'uncommitted'
    return judgement
  }

  private isDeletedAfter(edit: EditStep): boolean {
    return this.last !== edit && this.last?.isDeleted === true
  }

  private deletion(edit: EditStep): Judgement {
    const { isInHead, nextCommits } = this.evidence
    if (this.disk !== null && edit.outcome === 'unanswered') {
      return judged('never-applied', 'Never deleted')
    }
    if (this.last !== edit) {
      return judged('reverted', 'Replaced by a later edit', { isSuperseded: true })
    }
    if (this.disk !== null) return judged('reverted', 'Deleted, but the file is back')
    if (isInHead) return judged('uncommitted', 'Deleted, uncommitted', { isOnDisk: true })
    const next = nextCommits.get(edit)
    if (!next) return judged('uncommitted', 'Deleted, not tracked here', { isOnDisk: true })
    const commit = next.text === null ? next.sha : null
    return judged('committed', 'Deleted, committed', { isOnDisk: true, commit })
  }

  private fateIn(text: FileText | null, edit: EditStep): Fate | undefined {
    if (text === null) return undefined
    const fates = this.fates.get(text.plain) ?? fatesIn(text, this.edits)
    this.fates.set(text.plain, fates)
    return fates.get(edit)
  }

  private isInHead(edit: EditStep): boolean {
    const { head, isChanged, nextCommits } = this.evidence
    if (this.fateIn(head, edit) !== 'present') return false
    // An edit that takes out uncommitted text matches HEAD too, though no commit has seen it.
    return !isChanged || nextCommits.has(edit) || !this.hasUncommittedEdit
  }

  private committed(edit: EditStep): Judgement {
    const next = this.evidence.nextCommits.get(edit)
    if (!next && this.hasUncommittedEdit) {
      return judged('committed', 'Restored what HEAD has', { isSuperseded: true })
    }
    if (!next || this.fateIn(next.text, edit) !== 'present') return judged('committed', 'Committed')
    return judged('committed', `Committed in ${next.sha.slice(0, 7)}`, { commit: next.sha })
  }

  private uncommitted(): Judgement {
    const detail = this.evidence.isChanged ? 'On disk, uncommitted' : 'On disk, not tracked here'
    return judged('uncommitted', detail)
  }

  private keptElsewhere(edit: EditStep): Judgement | null {
    const { onBranch, inStash, head } = this.evidence
    if (this.fateIn(head, edit) === 'present') return null
    if (this.fateIn(onBranch, edit) === 'present') {
      return judged('committed', `Committed on ${this.otherBranch ?? ''}, which is not checked out`)
    }
    return this.fateIn(inStash, edit) === 'present'
      ? judged('reverted', 'In the latest stash')
      : null
  }

  /** With no fate, the file is gone. */
  private lost(edit: EditStep, fate: 'partly' | 'undone' | 'gone' | undefined): Judgement {
    const { head, isChanged, nextCommits } = this.evidence
    const isAsBefore = head !== null && !isChanged && !nextCommits.has(edit)
    if (edit.outcome === 'unanswered') {
      const isUntouched = fate === 'undone' || fate === undefined || isAsBefore || this.holds(edit)
      return isUntouched || (fate === 'gone' && edit.changes[0]?.before === null)
        ? judged('never-applied', 'Never applied', { isSuperseded: this.holds(edit) })
        : judged('unknown', 'It is not known to have run, and the file has changed')
    }
    if (edit.isRewound && fate !== 'partly') {
      return judged('reverted', 'Undone by a rewind', { isSuperseded: true })
    }
    if (fate === undefined) {
      const [first] = this.edits.filter(mayHaveRun)
      const wasCreated = first?.changes[0]?.before === null && !first.replaced
      return judged(wasCreated ? 'reverted' : 'changed-since', 'The file was deleted')
    }
    if (fate === 'undone' || (fate === 'gone' && isAsBefore)) {
      return judged('reverted', 'Reverted', { isSuperseded: this.holds(edit) })
    }
    if (isAsBefore && edit.changes[0]?.before === null) return judged('reverted', 'Reverted')
    const detail = fate === 'partly' ? 'Partly rewritten since' : 'Rewritten since'
    return judged('changed-since', detail, { isOnDisk: fate === 'partly' })
  }
}
