// The user's standing rules: typed sentences that forbid something, or that say that they last.
import { runsGit } from '../log/shell'
import { type PromptStep, type Step, stepsOfKind } from '../log/steps'
import { type Finding, found } from './finding'
import { isQuestion, splitMessage, splitSentences } from './own-words'
import {
  BARE_PROHIBITION,
  FOR_ONE_TURN,
  HOLDS,
  LASTING_ORDER,
  LIFTS,
  POINTS_BACK,
  PROHIBITION,
  TAKES_BACK,
} from './rule-wording'
import { namedThings, sharedCount, subjectWords } from './subject-words'
import { isAnswered, isShortSession, type Turn } from './turns'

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
  turn: number
}

/** Oldest first. A repeated rule counts where it was last said, and one that was lifted is left out. */
export function findRules(turns: readonly Turn[]): Finding[] {
  const isShort = isShortSession(turns)
  let standing: Rule[] = []
  for (const [at, turn] of turns.entries()) {
    const messages = stepsOfKind([turn.opening, ...turn.work], 'prompt')
    for (const message of messages) {
      const typed = message === turn.opening ? turn.typed : splitMessage(message.text).typed
      const stated = [
        ...(message.rules ?? []).map((text) => toRule(message, text, at)),
        ...splitSentences(typed).flatMap((sentence) => {
          if (isRule(sentence, isShort || at === 0))
            return toRule(message, sentence.replace(/^\/\S+ /, ''), at)
          standing = standing.filter(
            (rule) =>
              !isLiftedBy(sentence, rule, turn, rule === standing.at(-1) && rule.turn >= at - 1),
          )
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
  turn,
})

/** In a brief, or a session of few words, "No X." is an order. */
function isRule(sentence: string, isBrief: boolean): boolean {
  if (sentence.length > MAX_RULE_CHARS) return false
  if ((isQuestion(sentence) || OPENS_QUESTION.test(sentence)) && !ASKS_NOT_TO.test(sentence))
    return false
  const unquoted = sentence.replace(QUOTED, 'x')
  return (
    ASKS_NOT_TO.test(unquoted) ||
    PROHIBITION.test(unquoted) ||
    LASTING_ORDER.test(unquoted) ||
    (isBrief && BARE_PROHIBITION.test(unquoted))
  )
}

/** An order for one turn ends with that turn, and a hold when a later request leads to its act. */
function isSpent({ finding: { text }, subject, turn }: Rule, turns: readonly Turn[]): boolean {
  if (LASTING_ORDER.test(text)) return false
  const later = turns.slice(turn + 1).flatMap(({ work }) => work)
  const hasEnded = turn < turns.length - 1 || isAnswered(turns[turn]?.work ?? [])
  const holds = Object.entries(HOLDS).filter(([, wording]) => wording.test(text))
  if (holds.length > 0) return holds.some(([act]) => later.some((step) => isAct(step, act)))
  return hasEnded && (FOR_ONE_TURN.test(text) || (POINTS_BACK.test(text) && subject.size < 3))
}

function isAct(step: Step, act: string): boolean {
  if (step.kind !== 'edit' && step.kind !== 'command') return false
  if (step.outcome !== 'succeeded') return false
  return step.kind === 'edit'
    ? act === 'edit' && !/[\\/]plans[\\/]/.test(step.path)
    : runsGit(step.command, act)
}

function isLiftedBy(
  sentence: string,
  { finding, subject }: Rule,
  { work }: Turn,
  wasJustGiven: boolean,
): boolean {
  if (isQuestion(sentence)) return false
  if (wasJustGiven && TAKES_BACK.test(sentence)) return true
  const named = namedThings(finding.text).filter((thing) => sentence.includes(thing))
  if (LIFTS.test(sentence)) {
    const words = subjectWords(sentence)
    const shared = sharedCount(subject, words)
    return (
      named.length > 0 ||
      (shared > 0 &&
        shared >= Math.min(subject.size, words.size) / 2 + (subject.size > 3 ? 0.5 : 0))
    )
  }
  // In any language: the user names the forbidden path, and the agent then edits it.
  const isAboutEditing = !/\b(?:commit|push|stage|publish|read|print|log)/i.test(finding.text)
  const edits = named.length > 0 && isAboutEditing ? stepsOfKind(work, 'edit') : []
  return edits.some(({ path }) => named.some((thing) => path.replaceAll('\\', '/').includes(thing)))
}
