import { baseName } from '../../../../shared/format/path'
import { firstLine } from '../../transcripts/first-line'
import { type EditStep, stepsOfKind } from '../log/steps'
import { type Finding, found } from './finding'
import {
  CHANGES_TOPIC,
  CHORE,
  FOLLOWS_UP,
  isFiller,
  LIFTS,
  OPENS_WITH_PROHIBITION,
  PROHIBITION,
  RULE,
} from './phrases'
import { isQuestion, sentencesOf, sharedCount, subjectWords } from './sentences'
import type { Turn } from './turns'

interface Topic {
  first: Turn
  /** What it is about: the words of its first request, its tasks and the names of its files. */
  subject: Set<string>
  /** The words of each later request. */
  followUps: Set<string>[]
  /** The files it edited, and those of their folders that hold one feature. */
  files: Set<string>
}

const REQUEST_CHARS = 1500
const RECENT_TURNS = 4
const TURNS_AHEAD = 3
const LONG_PAUSE_MS = 4 * 3_600_000

/** The goal of the latest topic, those of earlier ones, and the latest request. */
export function findRequests(turns: readonly Turn[]): Finding[] {
  const openers = topicsOf(turns).map(({ first }) => first)
  const goal = openers.pop() ?? turns.find(({ opening }) => !isFiller(opening.text))
  if (!goal) return []
  const latest = turns.findLast(
    ({ opening, question }) => question !== null || !isFiller(opening.text),
  )
  // A follow-up can be mistaken for a topic, so the last one that is certain is named too.
  const certain = isAnnounced(goal) ? undefined : (openers.findLast(isAnnounced) ?? openers[0])
  const earlier = openers.filter(
    (turn) =>
      (turn === certain || turn === openers.at(-1)) && subjectWords(turn.opening.text).size > 1,
  )
  const findings = [
    ...earlier.map((turn) => found('earlierGoal', turn.opening, requestOf(turn))),
    found('goal', goal.opening, requestOf(goal)),
  ]
  if (!latest || latest === goal) return findings
  return [...findings, found('request', latest.opening, requestOf(latest), latest.question)]
}

function requestOf({ opening }: Turn): string {
  if (opening.kind === 'prompt') return opening.text
  return firstLine(opening.text, REQUEST_CHARS).replace(/^#+\s*(Plan:\s*)?/, '')
}

function topicsOf(turns: readonly Turn[]): Topic[] {
  const topics: Topic[] = []
  turns.forEach((turn, at) => {
    const subject = subjectWords(turn.opening.text.slice(0, REQUEST_CHARS))
    let topic = topics.at(-1)
    const ahead = turns.slice(at, at + TURNS_AHEAD)
    if (topic ? opensTopic(turn, subject, topic, ahead) : canBeGoal(turn)) {
      topic = { first: turn, subject, followUps: [], files: new Set() }
      topics.push(topic)
    } else topic?.followUps.push(subject)
    if (topic) noteWork(topic, turn)
  })
  return topics
}

function noteWork({ files, subject }: Topic, { work }: Turn): void {
  const names = work.flatMap((step) => {
    if (step.kind === 'task') return step.text ?? []
    if (step.kind === 'tasks') return step.tasks.map(({ text }) => text)
    if (step.kind !== 'edit' || files.has(step.path)) return []
    files.add(step.path).add(areaOf(step))
    return baseName(step.path).split('.')[0] ?? []
  })
  for (const word of subjectWords([...new Set(names)].join(' '))) subject.add(word)
}

const GENERAL_FOLDER = /^(src|source|lib|app|pkg|tests?|spec|docs?|scripts|components|utils)$/

function areaOf({ path, cwd }: EditStep): string {
  const folder = path.slice(0, -baseName(path).length - 1)
  return folder === cwd || GENERAL_FOLDER.test(baseName(folder)) ? path : folder
}

const filesOf = ({ work }: Turn): string[] => stepsOfKind(work, 'edit').map(areaOf)

const isAnnounced = ({ opening }: Turn): boolean =>
  opening.kind === 'plan' || CHANGES_TOPIC.test(opening.text.slice(0, 120))

/** It asks for work: more than a greeting, a chore, or a rule with nothing to apply it to. */
function canBeGoal(turn: Turn): boolean {
  const { kind, text } = turn.opening
  if (kind === 'plan') return true
  if (isFiller(text) || CHORE.test(text) || text.length < 3) return false
  const sentences = sentencesOf(text).filter((sentence) => !isFiller(sentence))
  if (sentences.length > 0 && sentences.every((one) => OPENS_WITH_PROHIBITION.test(one))) {
    return false
  }
  const isRule = (one: string): boolean => [PROHIBITION, RULE, LIFTS].some((is) => is.test(one))
  return filesOf(turn).length > 0 || sentences.length === 0 || !sentences.every(isRule)
}

/** A new topic is announced, or else it is about other things and goes on to change other files. */
function opensTopic(turn: Turn, subject: Set<string>, topic: Topic, ahead: Turn[]): boolean {
  const { opening, question, pauseMs, work } = turn
  if (opening.kind === 'plan') return true
  const text = opening.text.slice(0, REQUEST_CHARS)
  if (subject.size < 2) return false
  if (isAnnounced(turn)) return canBeGoal(turn)

  const editsFiles = filesOf(turn).length > 0
  // An opening that led to no work, such as small talk in any language, gives way to one that does.
  const hasLedNowhere =
    topic.followUps.length < RECENT_TURNS && topic.first.work.every(({ kind }) => kind === 'reply')
  const isSmallTalk = hasLedNowhere && topic.files.size === 0 && topic.subject.size < subject.size
  if (isSmallTalk && topic.subject.size <= 3) return canBeGoal(turn)

  const isAfterPause = pauseMs > LONG_PAUSE_MS
  if (!isAfterPause && (opening.isInterjection || FOLLOWS_UP.test(text) || LIFTS.test(text))) {
    return false
  }
  const recent = topic.followUps.slice(-RECENT_TURNS).flatMap((words) => [...words])
  const shared = sharedCount(subject, topic.subject) + sharedCount(subject, new Set(recent)) / 2
  const answers = question !== null && sharedCount(subject, subjectWords(question)) > 0
  if (answers || shared / subject.size >= 0.25 || !canBeGoal(turn)) return false

  const filesAhead = ahead.flatMap(filesOf)
  const knownFiles = filesAhead.filter((file) => topic.files.has(file))
  if (knownFiles.length * 2 > filesAhead.length) return false
  // Someone who announced the last topic would likely have announced this one.
  if (editsFiles) return subject.size >= (question === null && !isAnnounced(topic.first) ? 3 : 6)
  const isRequest = !sentencesOf(text).some(isQuestion) && !text.startsWith('/')
  const wasCutShort =
    ahead.length === 1 && !work.some((s) => s.kind === 'reply' && s.endsTurn !== false)
  return isRequest && subject.size >= 5 && (wasCutShort || filesAhead.length > 0 || isAfterPause)
}
