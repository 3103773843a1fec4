// How people word a prohibition. A rule that is missed here is still quoted, as history. One that is
// wrongly found is obeyed, so these lists hold only wording that means nothing else.

/** Alternatives are separated by commas or line breaks, and each is a regular expression. */
const anyOf = (list: string): string =>
  `(?:${list
    .trim()
    .split(/\s*(?:,\s|\n)\s*/)
    .join('|')})`

/** `\b` knows only ASCII letters. */
const words = (list: string): string => `(?<![\\p{L}\\d_-])${anyOf(list)}(?![\\p{L}\\d_-])`

const pattern = (...alternatives: string[]): RegExp =>
  new RegExp(alternatives.join('|').replaceAll("'", "['’]"), 'iu')

const LEAD_IN = words(
  'and, but, also, so, then, please, pls, just, btw, ok, okay, remember, for now',
)
/** An order has no subject before its verb. */
const CLAUSE_START = `(?:^(?:/\\S+ )?|[,;:(—–*]\\s?|\\.\\. ?|\\s-\\s|(?<!\\b(?:i|we|they|it)\\b[^,;]{0,60})${LEAD_IN}\\s|\\bplease\\s)`
/** Verbs that tell of the speaker's mind or of a fault, when "don't" has lost its "I" or "they". */
const NO_ORDER = anyOf(`
  know, think, see, understand, get, worry, mind, care, have, work, seem, forget, need, want, like, remember
  hesitate, bother, necessar\\w+, look, exist, match, appear, recall, believe, feel, you, we, they, i`)

export const PROHIBITION = pattern(
  CLAUSE_START +
    words(`
      (?:do not|don'?t):? (?!${NO_ORDER}\\b)\\w+, never:? (?!mind|got|seen|saw|heard|been|had|\\w+(?:[^e]ed|[^su]s)\\b)\\w+
      avoid, stop (?:us|add|push|committ|edit|chang|touch|runn|ask)ing, stay (?:out of|away from), refrain from, under no circumstances
      no (?:new|extra|additional) (?!errors?|warnings?|issues?|comments?)\\w+(?: \\w+)?(?=\\s*(?:[.,;!)]|$))
      leave .{1,80} (?:alone|untouched|unchanged|as is|as it is|as they are|to me)
      only (?:edit|change|touch|modify) .{0,30}(?:under|in|inside|within) \\S*/\\S*
      keep .{1,80} (?:as is|as it is|as they are|unchanged|untouched|intact)`),
  words(`
    (?<!\\b(?:that|if|because|since) .{0,80})must(?: not| never|n'?t), should(?: not|n'?t) .{1,60} ever, should never
    (?:you|we) (?:should|shall|may)(?: not| never|n'?t) (?!need|have|be|see|get)\\w+
    i (?:don'?t|do not|never) want you to, off[- ]limits, hands off, you(?: are|'re) not allowed, make sure (?:not to|to never|you don'?t|you never)
    niemals, auf keinen fall, keinesfalls, finger weg, bitte (?:nicht|kein\\p{L}*), lasst? .{0,80}in ruhe, tabu
    (?:darfst|darf|dürfen|sollst) .{0,60}(?:nicht|nie|kein\\p{L}*), nicht (?:anfassen|anrühren|(?:ver)?ändern|löschen|verwenden|benutzen|committen|pushen)
    ^(?:änder|fass|lösch|verwend|benutz|nutz|füg|rühr|push|committ)e? .{0,60}(?:nie|nichts?|kein\\p{L}*)
    surtout pas, (?:^|et |mais |surtout |,\\s)(?:ne |n')(?:touch|modifi|chang|supprim|utilis|ajout|pouss|committ?|lanc|cré|install|effac|renomm|fai|met|réécri)\\p{L}{1,3} (?:pas|rien|jamais|aucun\\p{L}*), ^ne (?:pas|jamais)
    ^(?:nunca|jamás) (?:\\p{L}{2,}[ea]s|mexa|altere|use|toque|edite|modifique|faça), prohibido, proibido, no (?:toques|cambies|uses|modifiques|edites|borres|elimines|añadas|agregues|hagas|subas|instales|ejecutes|debes)
    não (?:mexa|altere|use|toque|edite|modifique|apague|adicione|faça|mude|remova), ^non \\p{L}+(?:are|ere|ire), vietato
    nooit, niet (?:wijzigen|aanpassen|gebruiken), (?:rör|ändra|använd) (?:inte|aldrig), älä, nie wolno, nigdy nie
    asla, sakın, dokunma, değiştirme, kullanma, jangan, đừng
    (?:никогда|ніколи) не \\p{L}+(?:й|и|йте|ите|ть), запрещено, не \\p{L}+(?:ай|яй|уй|юй|ри|ши)(?:те)?, не (?:трогать|менять|использовать)
    μην, मत, ممنوع, لا ت\\p{L}+, אל ת\\p{L}+, אסור`),
  anyOf(`
    (?:^|[，,；;：: ]|请|請|先|也|都|但是?|千[万萬]|[绝絕][对對]|永[远遠])(?:不要(?!忘)|不[许許]|不准|禁止|勿|[别別](?:动|動|改|碰|用|删|刪|加|提交|修改)), 切勿, 不[能得可]以?(?:改|动|動|修改|[删刪])(?!.*(?:[错錯]|失[败敗]))
    ないで(?:ください|下さい|ね|[。！!]|$), ないこと[。！!]?$, てはいけ, ちゃだめ, ちゃダメ, [るすう]な(?:[。！!]|$), 厳禁, 禁止です
    (?<=\\p{sc=Hangul})지 ?[마말](?!지), 금지, 면 ?안 ?[돼되됩]\\S*$, ห้าม, อย่า(?!ง)`),
)

/** In "The buttons render but don't respond", the second verb has the first one's subject. */
export const SHARED_SUBJECT = pattern(
  `(?<=^(?:the|it|they|these|those|both|some|my|our) [^;:]{0,200})(?:and|but) (?:do not|don'?t|never|always) `,
)

/** "No regular expressions." The same words can report a fault, so they count only in a brief. */
export const BARE_PROHIBITION = pattern(
  `^no (?!need|problem|worries|idea|luck|thanks|change|error|output|effect|difference|i |it |that |this |the |we |you |wait|not |just )(?:[\\w\`.-]+ ){0,2}[\\w\`-]+(?<![^e]ed|found|set|shown|yet|there|here)[.!]?$`,
)

/** Says of itself that it holds beyond the present turn. */
export const LASTING_ORDER = pattern(
  `${CLAUSE_START}(?:you (?:should|must) )?${words(`always (?!\\w+(?:[^e]ed|[^su]s|ing)\\b|the |an? |on )\\w+, ask (?:me )?(?:before|first)`)}`,
  words(`
    (?<!\\bso .{0,120})(?:from now on|going forward), (?:keep|make) (?:each|every) commit, ^(?:please )?run .{1,80} (?:before|after) (?:each|every) \\w+
    ab jetzt, ab sofort, désormais, a partir de ahora, de agora em diante, с этого момента`),
  anyOf(
    '以[后後]都, [从從][现現]在[开開]始, [务務]必, 今後は, 必ず.{0,40}(?:ください|こと), 앞으로는?, 항상 .{0,40}(?:해|세요)',
  ),
)

/** Is about one answer or one step, and so is used up when its turn ends. */
export const FOR_ONE_TURN = pattern(
  words(`
    (?<!at )this (?:time|once), (?:in|for) this (?:turn|reply|answer|response|message|step), diesmal, cette fois, esta vez, desta vez, на этот раз
    (?:do not|don'?t) (?:reply|respond|answer|explain|guess|hallucinate)(?! in| with)
    (?:just|only) (?:explain|review|tell|answer|analy[sz]e|investigate|report|describe)`),
  anyOf('这次, 這次, 今回は, 이번에는, 이번만'),
)

/** Points at something in the conversation, and means nothing to another session. */
export const POINTS_BACK = pattern(
  `(?:do not|don'?t|never) \\w+ (?:it|this|that|them|those|these|so|there|here)(?: \\w+)?\\s*(?:[,;:.!]|$)`,
)

const HELD = `(?:do not|don'?t|not to) `
const YET = `(?: (?:it|this|that|them|anything|any (?:files?|code|changes|edits)|(?:the )?(?:code|changes)))?(?: (?:just )?yet| for now| now| until .*)?\\s*(?:[,;:.!—–)]|$| (?:and|or|just) )`

/** A hold names an act and no object. It ends when a later request leads to that act. */
export const HOLDS = {
  edit: pattern(
    `${HELD}(?:edit|change|modify|touch|write|implement|make|fix|code|start|do(?= any))${YET}`,
    '(?:先不要|不要)(?:修改|改|[动動]手|[实實][作现現])(?:[，,。]|$|代[码碼]|程式)',
    '(?:まだ|実装|変更|修正)(?:は)?しないで',
  ),
  commit: pattern(
    `${HELD}commit${YET}`,
    '不要 ?(?:commit|提交)(?:[，,。]|$)',
    '^(?:まだ)?コミット(?:は)?しないで',
  ),
  push: pattern(
    `${HELD}push${YET}`,
    '不要 ?(?:push|推送)(?:[，,。]|$)',
    '^(?:まだ)?プッシュ(?:は)?しないで',
  ),
  merge: pattern(`${HELD}merge${YET}`),
}

/** Keeps a change out of the work in hand, and so ends once that work has been pushed. */
export const NOT_IN_THIS_WORK = pattern(
  `${HELD}(?:edit|change|modify|touch|update|add|remove|rename|implement|fix) .* (?:yet|for now)[.!]?$`,
)

export const LIFTS = pattern(
  words(`
    you (?:can|may)(?! not|'t), (?:can|may) now, (?:can|may) be \\w+ed, feel free, go ahead and, no longer, after all
    (?:is|are|it'?s|that'?s|you'?re) (?:now )?(?:allowed|free to|fair game)
    (?<=\\b(?:now|actually|\\w+ing)\\b.{0,80})(?:is|are|it'?s) (?:fine|ok|okay), (?:is|are|it'?s) (?:now (?:fine|ok|okay)|(?:fine|ok|okay) (?:now|to|again))
    never ?mind, scratch that
    (?:forget|ignore|disregard) (?:what|my|that|the|about), (?:i'?m )?lift(?:ed|ing)?, i take (?:that|it) back
    changed my mind, (?:drop|cancel) (?:that|the) .{0,40}(?:rule|restriction), (?:doesn'?t|does not) apply
    (?:darfst|kannst|darf|dürfen) .{0,60}(?:jetzt|doch|nun|wieder), (?:jetzt|nun) (?:darfst|kannst), vergiss, aufgehoben, gilt nicht mehr
    tu peux, vous pouvez, oublie, ya puedes, ahora (?:sí )?puedes, olvida, (?:agora|já) pode, esque[cç][ea], (?:ora|adesso) puoi
    теперь можно, можешь, разрешаю, забудь`),
  anyOf(
    '现在可以, 現在可以, 可以.{0,30}了, 允许, 允許, 解除, [てで]も?(?:いい|良い|よい|大丈夫|構わ|構い|OK), 撤回, 도 ?(?:돼|됩|괜찮|좋)',
  ),
)

/** Allows no more than a look, which a rule against changing a thing never forbade. */
export const ALLOWS_LOOKING = pattern(
  words(
    '(?:can|may|to) (?:also |still )?(?:read|look|see|find|check|open|inspect|copy|import|refer)',
  ),
)

/** What stands before the verb of a plain order. */
export const ORDER_LEAD = /^(?:(?:now|actually|ok|okay|yes|good|please|then|go ahead and)[,.!]? )*/i

/** The orders that end each hold. */
export const ENDS_HOLD: Record<string, RegExp> = {
  edit: /^(?:add|fix|implement|change|update|remove|refactor|rename|apply|do it|go ahead)\b/i,
  commit: /^commit\b/i,
  push: /^(?:commit and )?push\b/i,
  merge: /^merge\b/i,
}

/** A lifting that names no rule, and so means the one just given. */
export const TAKES_BACK = pattern(
  words(`scratch that, i take (?:that|it) back, (?:forget|ignore) (?:that|what i just said)`),
)

/** Puts a piece of work aside. */
export const SKIPS = pattern(
  `${CLAUSE_START}${words("skip, drop, forget(?: about)?, not, no need (?:to|for), don'?t, do not, leave out, überspring\\p{L}*, saute, omite, пропусти")}`,
  anyOf('跳[过過], 不用, 不要, スキップ, 不要です, 건너뛰'),
)
