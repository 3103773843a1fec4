import type { Step } from '../log/steps'
import { type Finding, found } from './finding'
import {
  CHORE,
  FOR_ONE_TURN,
  HOLDS_OFF,
  isFiller,
  LASTS,
  LIFTS,
  PROHIBITION,
  RULE,
  TAKES_BACK,
} from './phrases'
import { isQuestion, sentencesOf, sharedCount, subjectWords } from './sentences'
import { isAnswered, type Turn } from './turns'

const ACKNOWLEDGEMENT_CHARS = 160
const SHORT_MESSAGE_CHARS = 320
const MOST_REMARKS = 40
/** A sentence that lifts a rule is compared with this many of the latest. */
const MOST_LIFTABLE = 300
const NAMED_THING = /[\w.-]{1,80}\/[\w./-]{0,80}|\w{2,60}\.[a-z]{1,4}\b|\w{1,60}\(\)/g

interface Instruction {
  finding: Finding
  subject: Set<string>
}

/** What the user told the agent, oldest first. A repeated sentence counts where it was last said. */
export function findInstructions(turns: readonly Turn[]): Finding[] {
  const standing: Instruction[] = []
  const findings = new Map<string, Finding>()
  const keep = (finding: Finding): void => {
    const key = finding.text.toLowerCase()
    findings.delete(key)
    findings.set(key, finding)
  }
  const lastEditingTurn = turns.findLastIndex(({ work }) => work.some(isEdit))
  const lastAnsweredTurn = turns.findLastIndex(({ work }) => isAnswered(work))
  for (const [at, turn] of turns.entries()) {
    const isSpent = (text: string): boolean =>
      !LASTS.test(text) &&
      ((FOR_ONE_TURN.test(text) && at <= lastAnsweredTurn) ||
        (HOLDS_OFF.test(text) && at < lastEditingTurn))
    const prompt = turn.opening
    if (prompt.kind !== 'prompt') continue
    const unsure: string[] = []
    const stated: Instruction[] = []
    for (const sentence of sentencesOf(prompt.text)) {
      const kind = kindOf(sentence)
      const lifted = liftedBy(sentence, kind, standing.slice(-MOST_LIFTABLE))
      for (const { finding } of lifted) finding.aside = sentence
      if (kind !== null && lifted.length === 0 && isSpent(sentence)) unsure.push(sentence)
      else if (kind !== null && (lifted.length === 0 || kind === 'prohibition')) {
        stated.push({ finding: found(kind, prompt, sentence), subject: subjectWords(sentence) })
      } else if (lifted.length === 0 && !isFiller(sentence)) unsure.push(sentence)
    }
    for (const { finding } of stated) keep(finding)
    standing.push(...stated)
    if (!mayInstruct(prompt.text, unsure)) continue
    const isCorrection = prompt.isInterjection && prompt.text.length <= ACKNOWLEDGEMENT_CHARS
    const isLikely =
      stated.length === 0 && !unsure.some(isSpent) && (isCorrection || wasOnlyAcknowledged(turn))
    const finding = found(isLikely ? 'likelyRule' : 'remark', prompt, unsure.join(' '))
    keep(finding)
    if (isLikely) standing.push({ finding, subject: subjectWords(finding.text) })
  }
  const all = [...findings.values()]
  const tooOld = new Set(all.filter(({ kind }) => kind === 'remark').slice(0, -MOST_REMARKS))
  return all.filter((finding) => !tooOld.has(finding))
}

function kindOf(sentence: string): 'prohibition' | 'rule' | null {
  if (isQuestion(sentence) && !/\b(please|can you|could you)\b/i.test(sentence)) return null
  if (PROHIBITION.test(sentence)) return 'prohibition'
  return RULE.test(sentence) ? 'rule' : null
}

const isEdit = (step: Step): boolean => step.kind === 'edit' && step.outcome === 'succeeded'

function wasOnlyAcknowledged({ work: [first, ...rest] }: Turn): boolean {
  return first?.kind === 'reply' && rest.length === 0 && first.text.length <= ACKNOWLEDGEMENT_CHARS
}

function mayInstruct(text: string, unsure: string[]): boolean {
  if (text.length > SHORT_MESSAGE_CHARS || /^\/\S+( \S+)?$/.test(text) || CHORE.test(text)) {
    return false
  }
  return unsure.some((sentence) => sentence.length > 3 && !isQuestion(sentence))
}

/** A wrong match costs little, since the rule is still shown, beside the sentence. */
function liftedBy(
  sentence: string,
  kind: 'prohibition' | 'rule' | null,
  standing: Instruction[],
): Instruction[] {
  if (standing.length === 0 || isQuestion(sentence)) return []
  if (!LIFTS.test(sentence)) return kind === null ? revisitedBy(sentence, standing) : []
  const subject = subjectWords(sentence)
  const shares = standing.map((rule) => sharedCount(rule.subject, subject))
  const most = Math.max(...shares)
  if (most === 0) return TAKES_BACK.test(sentence) ? standing.slice(-1) : []
  return standing.filter(
    (rule, at) => shares[at] === most && most >= Math.min(rule.subject.size, subject.size) / 4,
  )
}

/** In any language, a later sentence that names a forbidden path may be what allowed it. */
function revisitedBy(sentence: string, standing: Instruction[]): Instruction[] {
  if (/\b(the|and|to|in|is|it|of|for)\b/i.test(sentence)) return []
  const named = sentence.match(NAMED_THING) ?? []
  return standing.filter(
    ({ finding: { kind, text, aside } }) =>
      kind !== 'rule' && aside === null && named.some((thing) => text.includes(thing)),
  )
}
