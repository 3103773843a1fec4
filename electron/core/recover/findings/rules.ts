// The user's standing rules: typed sentences that forbid something, or that say that they last.
import { runsGit } from '../log/shell'
import { type PromptStep, type Step, stepsOfKind } from '../log/steps'
import { type Finding, found } from './finding'
import { isQuestion, splitMessage, splitSentences, wholeLines } from '../../transcripts/own-words'
import {
  ALLOWS_LOOKING,
  BARE_PROHIBITION,
  ENDS_HOLD,
  FOR_ONE_TURN,
  HOLDS,
  LASTING_ORDER,
  LIFTS,
  NOT_IN_THIS_WORK,
  ORDER_LEAD,
  POINTS_BACK,
  PROHIBITION,
  SHARED_SUBJECT,
  TAKES_BACK,
} from './rule-wording'
import { namedThings, sharedCount, subjectWords } from './subject-words'
import { isAnswered, isShortSession, standsAlone, type Turn } from './turns'

/** A longer sentence is an argument, with a "don't" somewhere in it. */
const MAX_RULE_CHARS = 300
const MOST_STANDING = 1000
const QUOTED = /`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」/g
/** People often leave out the question mark. */
const OPENS_QUESTION = /^(?:can|could|would|should|why|what|how|is|are|does|did) /i
const ASKS_NOT_TO = /^(?:can|could|would) you (?:please )?(?:not|never|stop|avoid) /i

interface Rule {
  finding: Finding
  subject: Set<string>
  named: string[]
  /** The order that would overrule it: "add tests", for "Don't add tests yet." */
  opposite: string | undefined
  holds: string[]
  turn: number
}

/** Oldest first. A repeated rule counts where it was last said, and one that was lifted is left out. */
export function findRules(turns: readonly Turn[]): Finding[] {
  const isShort = isShortSession(turns)
  let standing: Rule[] = []
  for (const [at, turn] of turns.entries()) {
    const messages = stepsOfKind([turn.opening, ...turn.work], 'prompt')
    for (const message of messages) {
      const { typed, constraints } = message === turn.opening ? turn : splitMessage(message.text)
      const stated = [
        ...(message.rules ?? []).map((text) => toRule(message, text, at)),
        ...splitSentences(wholeLines(constraints))
          .filter((sentence) => isRule(sentence, true))
          .map((sentence) => toRule(message, sentence, at)),
        ...splitSentences(wholeLines(typed)).flatMap((sentence) => {
          if (isRule(sentence, isShort || at === 0))
            return toRule(message, sentence.replace(/^\/\S+ /, ''), at)
          if (isQuestion(sentence)) return []
          const last = standing.at(-1)
          const takenBack = last && last.turn >= at - 1 && TAKES_BACK.test(sentence) ? last : null
          const lifts = liftingBy(sentence, turn, at)
          standing = standing.filter((rule) => rule !== takenBack && !lifts(rule))
          return []
        }),
      ]
      const texts = new Set(stated.map(({ finding }) => finding.text.toLowerCase()))
      standing = [
        ...standing.filter(({ finding }) => !texts.has(finding.text.toLowerCase())),
        ...stated,
      ].slice(-MOST_STANDING)
    }
  }
  return standing.filter((rule) => !isSpent(rule, turns)).map(({ finding }) => finding)
}

const toRule = (message: PromptStep, text: string, turn: number): Rule => ({
  finding: { ...found('rule', message, text), forbids: !LASTING_ORDER.test(text) },
  subject: subjectWords(text),
  named: namedThings(text),
  opposite: /^(?:please )?(?:do not|don['’]?t) (\w+ .+?)(?: (?:just )?yet| for now)?[.!]?$/.exec(
    text.toLowerCase(),
  )?.[1],
  holds: Object.entries(HOLDS).flatMap(([act, wording]) => (wording.test(text) ? act : [])),
  turn,
})

/** In a brief, or a session of few words, "No X." is an order. */
function isRule(sentence: string, isBrief: boolean): boolean {
  if (sentence.length > MAX_RULE_CHARS) return false
  if ((isQuestion(sentence) || OPENS_QUESTION.test(sentence)) && !ASKS_NOT_TO.test(sentence))
    return false
  const unquoted = sentence.replace(QUOTED, 'x').replace(SHARED_SUBJECT, '')
  return (
    ASKS_NOT_TO.test(unquoted) ||
    PROHIBITION.test(unquoted) ||
    LASTING_ORDER.test(unquoted) ||
    (isBrief && BARE_PROHIBITION.test(unquoted))
  )
}

/** An order for one turn ends with that turn, and a hold when a later request leads to its act. */
function isSpent(
  { finding: { text }, subject, holds, turn }: Rule,
  turns: readonly Turn[],
): boolean {
  if (LASTING_ORDER.test(text)) return false
  const hasEnded = turn < turns.length - 1 || isAnswered(turns[turn]?.work ?? [])
  if (holds.length > 0)
    return turns.slice(turn + 1).some((later) => holds.some((act) => ledTo(later, act)))
  if (NOT_IN_THIS_WORK.test(text)) {
    const pushed = turns.findIndex((one, at) => at >= turn && ledTo(one, 'push'))
    if (pushed >= 0 && turns.slice(pushed + 1).some(standsAlone)) return true
  }
  return hasEnded && (FOR_ONE_TURN.test(text) || (POINTS_BACK.test(text) && subject.size < 3))
}

const ledTo = ({ work }: Turn, act: string): boolean => work.some((step) => isAct(step, act))

function isAct(step: Step, act: string): boolean {
  if (step.kind !== 'edit' && step.kind !== 'command') return false
  if (step.outcome !== 'succeeded') return false
  return step.kind === 'edit'
    ? act === 'edit' && !/[\\/]plans[\\/]/.test(step.path)
    : runsGit(step.command, act)
}

/** Tells which rules a sentence ends: it allows the thing, orders it, or has it done. */
function liftingBy(sentence: string, { work }: Turn, at: number): (rule: Rule) => boolean {
  const order = sentence.replace(ORDER_LEAD, '').toLowerCase()
  const allowed = LIFTS.test(sentence) ? subjectWords(sentence) : null
  const allowsLooking = ALLOWS_LOOKING.test(sentence)
  return ({ finding, subject, named, opposite, holds, turn }) => {
    const isOrdered =
      (opposite !== undefined && order.startsWith(opposite)) ||
      holds.some((act) => ENDS_HOLD[act]?.test(order))
    if (turn < at && isOrdered) return true
    const mentioned = named.filter((thing) => sentence.includes(thing))
    if (allowed) {
      if (allowsLooking && !/\b(?:read|look|open|cop|import)/i.test(finding.text)) return false
      return mentioned.length > 0 || isSameSubject(subject, allowed)
    }
    // In any language: the user names the forbidden path, and the agent then edits it.
    if (
      mentioned.length === 0 ||
      /\b(?:commit|push|stage|publish|read|print|log)/i.test(finding.text)
    )
      return false
    return stepsOfKind(work, 'edit').some(
      ({ path, outcome }) =>
        outcome === 'succeeded' &&
        mentioned.some((thing) => path.replaceAll('\\', '/').includes(thing)),
    )
  }
}

/** Half is not enough: "push to main" and "push to the branch" share that. */
function isSameSubject(some: Set<string>, others: Set<string>): boolean {
  const shared = sharedCount(some, others)
  return shared * 2 > Math.min(some.size, others.size)
}
