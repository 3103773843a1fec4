// Reads the verb that governs a name. Its neighbours in the sentence are masked as `§`.
import type { Stance } from './model'

const words = (alternatives: string): string => `(?<![\\p{L}-])(?:${alternatives})(?![\\p{L}-])`

const ADDS = `${words(
  'add(?:s|ed|ing)?|creat(?:e|es|ed|ing)|implement(?:s|ed|ing)?|introduc(?:e|es|ed)|wr(?:ite|ote|itten)|buil[dt]|defin(?:e|ed)|extract(?:ed)?|scaffold(?:ed)?|new|' +
    'hinzugefügt|erstellt|neue?[rs]?|añad\\p{L}+|agreg\\p{L}+|crea(?:r|d[oa]s?)|nuev[oa]s?|ajout\\p{L}*|добав\\p{L}+|созда\\p{L}+',
)}|新增|添加|创建|新建|建立|追加|作成|新規|추가|생성|신규`
const REMOVES = `${words(
  'remov(?:e|es|ed|ing|al of)|delet(?:e|es|ed|ing|ion of)|drop(?:s|ped|ping)?|retir(?:e|ed)|eliminat(?:e|ed)|purged?|(?:get|got) rid of|rip(?:ped)? out|uninstall(?:ed)?|git rm|' +
    'entfern\\p{L}+|gelöscht|löschen|elimin(?:ar|ad[oa]s?|ó)|borra\\p{L}+|supprim\\p{L}+|removid[oa]s?|удал\\p{L}+|убра\\p{L}+',
)}|删除|刪除|移除|删掉|去掉|削除|廃止|撤去|삭제|제거`
const REPLACES = `${words(
  'replac(?:e|es|ed|ing)|renam(?:e|es|ed|ing)|swap(?:ped)?|supersede[sd]?|revert(?:s|ed)?|no longer \\p{L}+|' +
    'ersetzt|umbenannt|reemplaz\\p{L}+|renombr\\p{L}+|замен\\p{L}+|переимен\\p{L}+',
)}|替换|重命名|置換|リネーム|교체`
const MOVES = words(
  'mov(?:e|es|ed|ing)|migrat(?:e|ed)|split|merged|convert(?:ed)?|switch(?:ed)?|folded|inlined?',
)
const USES = words(
  'updat(?:e|ed)|fix(?:es|ed)?|chang(?:e|ed)|edit(?:ed)?|us(?:e|es|ed|ing)|ke(?:ep|pt)|see|r[au]n|calls?|wired?|check(?:ed)?|read|but|so|now|because|then|when|which|that',
)
const VERB = new RegExp(
  `(?<adds>${ADDS})|(?<removes>${REMOVES})|(?<replaces>${REPLACES})|(?<moves>${MOVES})|${USES}`,
  'giu',
)

const CLAUSE_END = /[.;!?](?:\s|$)|[。；]/
/** A verb in closed brackets governs nothing after them. */
const REMARK = /\([^()]*\)|（[^（）]*）/g
const LIST = '(?:[\\s,/+&、]|and\\b|or\\b|§)*'
const NAMES_BEFORE = new RegExp(`§${LIST}$`)
const NAMES_AFTER = new RegExp(`^${LIST}`)
const PREPOSITION = new RegExp(
  `${words('in|into|inside|from|to|with|by|for|of|on|at|under|via|as|de|del|en|aus|von|из|в')}|→|->|[(—]`,
  'iu',
)
const NEGATION = /(?:\b(?:not|never|no|without|cannot)|n['’]t)(?: (?:yet|be|been|to))? $/i
const STILL_TO_DO =
  /\b(?:will|would|should|could|needs?|must|todo|planned|later|next|if|not yet|to be)\b/i
const CONTRAST =
  /\b(?:no|not|without|instead of|rather than|vs\.?|unlike|old|former(?:ly)?|previous(?:ly)?|tried|avoid|(?:never|not|don['’]t) use)(?: the| an?)? $/i
const IN_PASSING = /\b(?:over|like|such as|e\.g\.?,?|was)(?: the| an?)? $/i
/** "`x` was removed" and "`x` (new)", but not "`x`: removed dead code". */
const VERB_AFTER = new RegExp(
  `^[\\s(（:—–をはも을를은는已-]*(?:${words('is|are|was|were|has|have|been|now|fully|entirely|file|wurden?|fue|to|be')} )*` +
    `(?:(?<adds>${ADDS})|(?<removes>${REMOVES}|gone|no longer exists?)|(?<replaces>${REPLACES}|moved))` +
    `(?! (?!(?:from|in|by|with|to|as|since|because|and|file|entirely)\\b)[\\p{L}\\d§])`,
  'iu',
)
const OBJECT_ENDS =
  /^(?:$|[.,;:()—–-]|(?:and|as|since|because|entirely|altogether|file|module|folder|directory|function|method|class|helper|script|flag|shim|constant)s?\b|(?:from|in) §)/i
const MAX_WORDS_TO_OBJECT = 3

const USED: Stance = { intent: 'uses', isDirect: false }
const NAMED_ASIDE: Stance = { intent: 'aside', isDirect: false }

export function stanceOf(textBefore: string, textAfter: string): Stance {
  const sentence = textBefore.replace(/\b(e\.g|vs)\./g, '$1').replace(REMARK, '')
  const lead = (sentence.split(CLAUSE_END).at(-1) ?? '').replace(NAMES_BEFORE, '')
  const tail = textAfter.replace(NAMES_AFTER, '')
  const stance = byVerbBefore(lead, tail) ?? byVerbAfter(lead, tail) ?? USED
  if (stance.intent !== 'removes' && CONTRAST.test(lead)) return { intent: 'aside', isDirect: true }
  if (stance.intent !== 'removes' && (IN_PASSING.test(lead) || /^(?:→|->)/.test(tail)))
    return NAMED_ASIDE
  return STILL_TO_DO.test(lead) ? { ...stance, isDirect: false } : stance
}

function byVerbBefore(lead: string, tail: string): Stance | null {
  const verb = [...lead.matchAll(VERB)].at(-1)
  const { adds, removes, replaces, moves } = verb?.groups ?? {}
  if (!verb || !(adds ?? removes ?? replaces ?? moves)) return null
  if (NEGATION.test(lead.slice(0, verb.index))) return adds ? NAMED_ASIDE : USED
  const gap = lead.slice(verb.index + verb[0].length)
  if (PREPOSITION.test(gap)) {
    const isOrigin = /\b(?:from|out of)(?: the)? $/i.test(gap) && !removes
    return isOrigin ? NAMED_ASIDE : null
  }
  if (moves) return NAMED_ASIDE
  const isNear = !/[,§]/.test(gap) && gap.split(/\s+/).filter(Boolean).length <= MAX_WORDS_TO_OBJECT
  if (adds) return { intent: 'adds', isDirect: isNear }
  if (!isNear) return NAMED_ASIDE
  return { intent: 'removes', isDirect: Boolean(removes) && OBJECT_ENDS.test(tail) }
}

function byVerbAfter(lead: string, tail: string): Stance | null {
  const verb = VERB_AFTER.exec(tail)?.groups
  // In "the check in `a.ts` was removed", the file stays.
  if (!verb || /\b(?:in|from|of|to) $/i.test(lead)) return null
  return { intent: verb.adds ? 'adds' : 'removes', isDirect: !verb.replaces }
}
