import { MAX_HANDOFF_BYTES } from '../../../shared/limits'
import type { Base } from '../../../shared/models/validation'
import { DAY_MS, MINUTE_MS } from '../../../shared/time'
import { findBranch } from '../git/branches'
import { isRevert } from '../git/commits'
import { describeCommits, fileVersions, findLastEdit } from '../git/history'
import { describeObjects, readBlobs, resolveCommit } from '../git/objects'
import type { Git } from '../git/open'
import type { LoggedCommit } from '../git/raw-log'
import { commitAt, type HeadRelation, headRelation, isAncestor } from '../git/reachability'
import { savedAtMs, type Subject } from './subject'
import { shortSha } from './wording'
import { commitsAfter, latestEdits, MAX_COMMITS_SINCE } from './workspace/history'
import type { Repository } from './workspace/repository'
import type { WorkingTree } from './workspace/working-tree'

export interface FoundBase extends Pick<
  Base,
  'commit' | 'source' | 'relation' | 'commitsSince' | 'explanation'
> {
  /** The commit whose files the handoff describes. Null if there is none to compare with. */
  described: string | null
  /** The commit that added the handoff, where that is the one described. */
  ownCommit: LoggedCommit | null
  /** The commit that added it after Baton had seen it, and so may hold later work too. */
  carrier: LoggedCommit | null
}

const MAX_VERSIONS = 200

export function noBase(explanation: string): FoundBase {
  return {
    commit: null,
    source: 'none',
    relation: null,
    commitsSince: null,
    explanation,
    described: null,
    ownCommit: null,
    carrier: null,
  }
}

/** `ownPath` is the handoff's path in the worktree, if it lies there. */
export async function findBase(
  subject: Subject,
  ownPath: string | null,
  tree: WorkingTree,
): Promise<FoundBase> {
  const { repository } = tree
  if (!repository) return noBase('Without git there is no base.')
  if (repository.status.head === null) return noBase('There is no commit to compare with.')

  const { commit, isCommitUnlabelled } = subject.content
  // A commit that no label calls current may be older than the work, and is no base.
  const statedName = isCommitUnlabelled ? null : commit
  const [stated, adding, seenHead] = await Promise.all([
    statedName === null ? null : relationToHead(repository, statedName),
    ownPath === null ? null : commitThatAdded(subject, statedName, ownPath, tree, repository),
    headWhenSeenUncommitted(subject, ownPath, repository),
  ])
  const [added, carrier] = seenHead === null ? [adding, null] : [null, adding]
  const isLeftOver = await isLeftOverCommit(subject, stated, added, ownPath, repository)
  if (statedName !== null && stated && !isLeftOver)
    return { ...statedBase(statedName, stated, added, repository), carrier }

  const dated = added ? null : await commitAtDate(subject, seenHead, repository)
  const described = added?.sha ?? dated ?? seenHead
  const lack = `The handoff ${commit === null ? 'names no commit' : 'names no commit that was current'}`
  if (described === null) return noBase(`${lack}, and none is as old as it is.`)
  const whenUncommitted = dated ? 'the last commit at its date' : 'where Baton first saw it'
  const why = added ? 'which added this version' : whenUncommitted
  return {
    ...(await relationToHead(repository, described)),
    source: added ? 'committed' : 'dated',
    explanation: `${lack}, so the base is ${shortSha(described)}, ${why}.`,
    described,
    ownCommit: added,
    carrier,
  }
}

/** The commits since a base are listed anyway, and mostly tell this too. */
async function relationToHead({ git, status }: Repository, name: string): Promise<HeadRelation> {
  const commit = await resolveCommit(git, name)
  if (commit === null || commit === status.head) return headRelation(git, name)
  const since = await commitsAfter(git, commit)
  if (since.length === MAX_COMMITS_SINCE) return headRelation(git, name)
  const isInHead = since.some(({ parents }) => parents.includes(commit))
  return { commit, relation: isInHead ? 'ancestor' : 'diverged', commitsSince: since.length }
}

/** A file that is kept up for weeks may still carry the commit that one of its earlier versions stated. */
async function isLeftOverCommit(
  { content: { commit: name, writtenAt } }: Subject,
  stated: HeadRelation | null,
  added: LoggedCommit | null,
  ownPath: string | null,
  { git }: Repository,
): Promise<boolean> {
  const [parent] = added?.parents ?? []
  if (!stated?.commit || !parent || parent === stated.commit || writtenAt === null) return false
  const before = `${parent}:${ownPath ?? ''}`
  const [blobs, dayBefore] = await Promise.all([
    readBlobs(git, [before], MAX_HANDOFF_BYTES),
    commitAt(git, parent, Date.parse(writtenAt) - DAY_MS),
  ])
  const wasStatedBefore = blobs.get(before)?.includes(name ?? '') === true
  if (!wasStatedBefore || dayBefore === null || dayBefore === stated.commit) return false
  return isAncestor(git, stated.commit, dayBefore)
}

/** HEAD as Baton first saw this version, unless that commit had the version already, or is gone. */
async function headWhenSeenUncommitted(
  { sighting, isThisVersion }: Subject,
  ownPath: string | null,
  { git }: Repository,
): Promise<string | null> {
  if (!sighting || ownPath === null) return null
  const { head } = sighting
  const name = `${head}:${ownPath}`
  const [objects, blobs] = await Promise.all([
    describeObjects(git, [head]),
    readBlobs(git, [name], MAX_HANDOFF_BYTES),
  ])
  const committed = blobs.get(name)
  return objects.has(head) && !(committed && isThisVersion(committed)) ? head : null
}

function statedBase(
  name: string,
  stated: HeadRelation,
  added: LoggedCommit | null,
  { isShallow }: Repository,
): Omit<FoundBase, 'carrier'> {
  const { commit } = stated
  if (commit === null) {
    const fate = isShallow ? 'is not in this shallow clone' : 'is gone from this repository'
    const instead = added ? `, against ${shortSha(added.sha)}, which added the handoff` : ''
    const explanation = `The base ${shortSha(name)} ${fate}. Claims are judged by content${instead}.`
    return {
      ...stated,
      commit: name,
      source: 'stated',
      explanation,
      described: added?.sha ?? null,
      ownCommit: added,
    }
  }
  // A revert that swept the handoff along is not the work that it describes.
  const ownCommit = added?.parents[0] === commit && !isRevert(added) ? added : null
  const counted = ownCommit ? ` Changes count from ${shortSha(ownCommit.sha)}, which added it.` : ''
  const explanation = `The handoff states its base, ${shortSha(commit)}.${counted}`
  return {
    ...stated,
    source: 'stated',
    explanation,
    described: ownCommit?.sha ?? commit,
    ownCommit,
  }
}

async function commitThatAdded(
  { isThisVersion, modifiedAtMs, isUnsaved }: Subject,
  statedName: string | null,
  ownPath: string,
  tree: WorkingTree,
  { git, isShallow }: Repository,
): Promise<LoggedCommit | null> {
  if (isUnsaved) return null
  const isOnDisk = modifiedAtMs !== null
  if (isOnDisk && (tree.uncommitted.has(ownPath) || !tree.paths.has(ownPath))) return null

  const thisVersionAmong = async <Version extends { blob: string }>(
    versions: Version[],
  ): Promise<Version | undefined> => {
    const contents = await readBlobs(
      git,
      versions.map(({ blob }) => blob),
      MAX_HANDOFF_BYTES,
    )
    return versions.find(({ blob }) => {
      const bytes = contents.get(blob)
      return bytes && isThisVersion(bytes)
    })
  }
  // Moving a handoff into an archive folder does not make it a new version.
  const edits = await latestEdits(git, ownPath)
  const latest = edits[0]?.changes.find(({ path }) => path === ownPath)
  const isWrittenHere =
    latest?.newBlob && (latest.oldBlob ?? (await isOnlyCopy(git, statedName, latest.newBlob)))
  const edit = isWrittenHere ? edits[0] : await findLastEdit(git, ownPath)
  const blob = (isWrittenHere ? latest : edit?.changes[0])?.newBlob ?? ''
  const newest = edit ? [{ commit: edit.sha, blob }] : []
  const version =
    (await thisVersionAmong(newest)) ??
    (await thisVersionAmong(await fileVersions(git, [ownPath], { limit: MAX_VERSIONS })))
  if (!version) return null
  const commit =
    edits.find(({ sha }) => sha === version.commit) ??
    (await describeCommits(git, [version.commit]))[0]
  // The oldest commit of a shallow clone seems to add every file.
  return commit && !(isShallow && commit.parents.length === 0) ? commit : null
}

/** A text that states a commit came after it, so the later commits show whether it was moved or copied. */
async function isOnlyCopy(git: Git, statedName: string | null, blob: string): Promise<boolean> {
  const stated = statedName && (await resolveCommit(git, statedName))
  const since = stated ? await commitsAfter(git, stated) : []
  const copies = since.flatMap(({ changes }) => changes).filter(({ newBlob }) => newBlob === blob)
  return copies.length === 1 && since.length < MAX_COMMITS_SINCE
}

async function commitAtDate(
  subject: Subject,
  seenHead: string | null,
  repository: Repository,
): Promise<string | null> {
  const atMs = writtenAtMs(subject)
  if (atMs === null) return null
  const { branch } = subject.content
  const tip = branch === null ? undefined : findBranch(await repository.branches(), branch)
  const dated = await commitAt(repository.git, tip?.sha ?? seenHead ?? 'HEAD', atMs)
  if (dated === null || seenHead === null) return dated
  // A date that covers a whole day must not reach past what Baton saw.
  return (await isAncestor(repository.git, seenHead, dated)) ? seenHead : dated
}

/** A stated date covers a minute or a day. The file's own time is more exact, if it falls inside. */
function writtenAtMs(subject: Subject): number | null {
  const [{ content }, modifiedAtMs] = [subject, savedAtMs(subject)]
  if (content.writtenAt === null) return modifiedAtMs
  const start = Date.parse(content.writtenAt)
  const end = start + (content.hasTimeOfDay ? MINUTE_MS : DAY_MS) - 1
  if (modifiedAtMs !== null && modifiedAtMs >= start && modifiedAtMs <= end) return modifiedAtMs
  return content.hasTimeOfDay ? start : end
}
