// How people word things. A language that is missing here loses only the ranking: short messages
// that match nothing are kept all the same.
import { AGENT_NAMES } from '../../../../shared/agents'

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

const LEAD_IN = words(`
  and, but, also, so, then, please, pls, just, oh, btw, ok, okay, remember, important, note, again
  actually, whatever you do, one more thing, from now on, for now`)
const CLAUSE_START = `(?:^|[,;:(—–*]\\s?|\\s-\\s|(?<!\\b(?:i|they|it) )${LEAD_IN}\\s)`

const FORBIDS = words(`
  do not, don'?t(?! (?:know|think|see|understand|get|worry|mind|care|have|work|seem)), never(?! ?mind)
  avoid, stop \\w+ing, no more, stay (?:out of|away from), refrain from, under no circumstances
  no (?!problem|worries|idea|luck|thanks|i |it |that|this|the |we |you |wait|not |just |(?:\\S+ ){1,3}(?:found|is|was|were|are|has|exists?|matched)\\b)[\\w\`]+, not the .{1,40} yet
  leave .{1,80} (?:alone|untouched|unchanged|as is|as it is|as they are|be|to me)
  keep .{1,80} (?:as is|as it is|as they are|unchanged|untouched|intact|the same|out of|stable)`)

/** A sentence that does nothing but forbid. */
export const OPENS_WITH_PROHIBITION = pattern(`^(?:${LEAD_IN}[,:]? ){0,3}${FORBIDS}`)

export const PROHIBITION = pattern(
  CLAUSE_START + FORBIDS,
  words(`
    (?:must|should|shall|may)(?: not| never|n'?t), (?:you|we) (?:cannot|can'?t) (?:touch|change|use|edit|modify|add|break)
    (?:not|never) to (?:be )?(?:touch|chang|us|edit|modif|add|push|commit|delet|remov|run)\\w*, let'?s not
    i (?:don'?t|do not|never) want, i'?d rather (?:you|we) (?:not|didn'?t), off[- ]limits, hands off, not allowed, (?:is|are) (?:forbidden|frozen|read-only)
    without (?:touching|changing|adding|using|modifying|breaking|editing|asking), make sure (?:not to|you don'?t)
    (?:stays?|remains?) (?:as is|as it is|as they are|unchanged|untouched), nothing .{0,60}(?:changes|(?:should|must|may) (?:change|be))
    niemals, nie(?! (?:działa|wiem|ma|jest|mogę|rozumiem|widzę)), unverändert, auf keinen fall, keinesfalls, finger weg, bitte (?:nicht|kein\\p{L}*), in ruhe, verboten, tabu, ^kein\\p{L}*
    (?:darfst|darf|dürfen|sollst) .{0,60}(?:nicht|kein\\p{L}*), nicht (?:an(?:fassen|rühren)?|(?:ver)?ändern|löschen|verwenden|benutzen|committen|pushen)
    (?:änder|fass|lösch|verwend|benutz|nutz|füg|rühr)e? .{0,60}(?:nichts?|kein\\p{L}*)
    jamais, interdit, surtout pas, ^pas d(?:e|'\\p{L}+), (?:^|et |mais |surtout |,\\s)(?:ne |n')\\p{L}+ (?:pas|rien|aucun\\p{L}*|plus), ne pas, sans (?:toucher|modifier)
    nunca, jamás, prohibido, proibido, evita, evite, sin (?:tocar|cambiar|modificar), sem (?:mexer|alterar)
    no (?:toques|cambies|uses|modifiques|edites|borres|elimines|añadas|agregues|hagas|subas|instales|ejecutes|debes|tocar|modificar|usar)
    não (?:mexa|altere|use|toque|edite|modifique|apague|adicione|faça|mude|remova), non \\p{L}+(?:are|ere|ire), vietato
    nooit, niet (?:aan|wijzigen|aanpassen|gebruiken), ^geen, aldrig, (?:rör|ändra|använd) inte, älä, nikdy, nigdy, nie wolno
    asla, sakın, dokunma, değiştirme, kullanma, jangan, đừng, không được
    никогда, нельзя, запрещено, ніколи, не (?:надо|нужно|можна), не \\p{L}+(?:ай|яй|уй|юй|ри|ши)(?:те)?, не (?:трогать|менять|использовать)
    μην, ποτέ, मत, कभी नहीं, لا ت\\p{L}+, ممنوع, אל ת\\p{L}+, אסור`),
  anyOf(`
    不要, 不能(?:改|动|動|修改|用|删), 不许, 不准, 不得, 不可以, 禁止, 请勿, 請勿, 切勿, 千万别, (?<![区區特分类類识識级級个個性])[别別](?:动|動|改|碰|用|删|刪|加|提交|修改)
    ないで, ないこと, ないように, てはいけ, ちゃだめ, ちゃダメ, [るすう]な(?:[。！!]|$), 厳禁
    지 ?마, 지 ?말, 금지, 면 ?안 ?[돼되됩], ห้าม, อย่า(?!ง)`),
)

export const RULE = pattern(
  CLAUSE_START +
    words(`
      always, only, keep(?! going), make sure, be sure, ensure, remember to, prefer, stick (?:to|with), use, follow
      ask (?:me )?(?:before|first), skip, preserve`),
  words(`
    from now on, going forward, at all times, every time, whenever, must, (?:has|have|needs?) to (?:stay|remain)
    (?:you|we) (?:should )?always, should (?:always|only|stay|remain), i (?:prefer|handle), i'?ll handle, before (?:you commit|committing|each|every)
    immer, ab jetzt, ab sofort, toujours, désormais, siempre, sempre, a partir de ahora, altijd, alltid, zawsze, всегда, завжди, обязательно`),
  anyOf(
    '必须, 必須, 始终, 始終, 一律, 务必, 務必, 总是, 以后都, 必ず, 常に, 今後, 항상, 반드시, 앞으로',
  ),
)

/** Says that it holds beyond the present turn. */
export const LASTS = pattern(
  words('always, never, ever, from now on, going forward, at all times, every, each, whenever'),
)

/** Is about one answer or one step, and so is used up when its turn ends. */
export const FOR_ONE_TURN = pattern(
  words(`
    (?<!at )this (?:time|once), (?:in|for) this (?:turn|reply|answer|response|message|step), diesmal, cette fois, esta vez, desta vez, на этот раз`),
  CLAUSE_START +
    words(`
      skip, (?:reply|respond|answer|say) (?:with )?(?:exactly|just|only the), (?:do not|don'?t) (?:reply|respond|answer)(?! in| with)
      no other (?:text|output|words)`),
  anyOf('这次, 這次, 今回は, 이번에는, 이번만'),
)

/** Forbids all work, as in "just explain it", and so ends when the user has work done after all. */
export const HOLDS_OFF = pattern(
  `${words(`
    (?:do not|don'?t|without) (?:edit|chang|modify|touch|writ|implement|mak|fix)(?:e|ing)? (?:anything|any (?:files?|code|changes|edits)|code|(?:it|the code)(?= yet))
    no (?:code |file )?(?:changes|edits)`)}(?: yet| for now| just yet)?\\s*(?:[,;:.!—–]|$)`,
)

export const LIFTS = pattern(
  words(`
    you (?:can|may)(?! not|'t), (?:can|may) now, (?:can|may) be \\w+ed, feel free, go ahead and, no longer, after all
    (?:is|are|it'?s|that'?s|you'?re) (?:now )?(?:fine|ok|okay|allowed|free to|fair game), never ?mind, scratch that
    (?:forget|ignore|disregard) (?:what|my|that|the|about), (?:i'?m )?lift(?:ed|ing)?, i take (?:that|it) back
    changed my mind, (?:drop|cancel) (?:that|the) .{0,40}(?:rule|restriction), (?:doesn'?t|does not) apply
    (?:darfst|kannst|darf|dürfen) .{0,60}(?:jetzt|doch|nun|wieder), (?:jetzt|nun) (?:darfst|kannst), vergiss, aufgehoben, gilt nicht mehr
    tu peux, vous pouvez, oublie, ya puedes, ahora (?:sí )?puedes, olvida, (?:agora|já) pode, esque[cç][ea], (?:ora|adesso) puoi
    теперь можно, можешь, разрешаю, забудь`),
  anyOf(
    '现在可以, 現在可以, 可以.{0,30}了, 允许, 允許, 解除, [てで]も?(?:いい|良い|よい|大丈夫|構わ|構い|OK), 撤回, 도 ?(?:돼|됩|괜찮|좋)',
  ),
)

/** A lifting that names no rule, and so means the latest. */
export const TAKES_BACK = pattern(
  words(`scratch that, i take (?:that|it) back, (?:forget|ignore) (?:that|what i just said)`),
)

const FILLER_WORD = anyOf(`
  hi, hello, hey, there, ${AGENT_NAMES.join(', ')}, good, morning, afternoon, evening, thanks?, thx, ty, you, ok(?:ay)?, k, y(?:es|ep|eah|up)?, no(?:pe)?
  sure, fine, great, nice, cool, perfect, awesome, lgtm, looks?, sounds?, please, pls, continue, resume, proceed, go, on, ahead, carry
  keep, going, do, it, that, so, next, again, try, retry, done, work(?:s|ed), now, and, right, how, are, where, left, off, we, from, let'?s
  hallo, danke, ja, nein, weiter, mach, bitte, gut, bonjour, salut, merci, oui, non, continuez?, vas-y, hola, gracias, s[ií], vale, sigue
  contin[uú]a, por, favor, olá, oi, obrigad[oa], sim, ciao, grazie, привет, спасибо, да, нет, продолжай, дальше, давай, хорошо
  你好, 您好, 谢谢, 謝謝, 好的?, 是的?, 请?继续吧?, 請?繼續, こんにちは, おはよう(?:ございます)?, ありがとう(?:ございます)?, はい, 続けて(?:ください)?, 続き, お願いします
  안녕(?:하세요)?, 고마워요?, 감사합니다, 네, 응, 계속(?:해줘?|하자)?`)
const ONE_FILLER_WORD = pattern(`^${FILLER_WORD}$`)

/** A greeting, thanks, "yes" or "continue". */
export function isFiller(text: string): boolean {
  if (text.length > 80) return false
  return text.split(/[^\p{L}\p{M}\d'’-]+/u).every((word) => !word || ONE_FILLER_WORD.test(word))
}

/** Done once, and no piece of work of its own. */
export const CHORE = pattern(
  `^(?:\\p{L}+[,.]? ){0,2}${words('commit, push, run (?:the |all )?tests')}.{0,70}$`,
  '^.{0,20}(?:커밋|コミット|提交).{0,10}$',
)

export const FOLLOWS_UP = pattern(
  `^${words(`
    y(?:es|ep|eah), no(?:pe)?, also, and, but, same, still, that, it, this, these, those, wait, hm+, actually, instead, why, then, sorry
    ja, nein, auch, und, aber, oui, non, aussi, et, mais, sí, también, y, pero, да, нет, и, но, ещё`)}`,
  `^${anyOf('还有, 還有, 还是, 那, 但是, あと, それ, でも, 그리고, 근데, 그럼')}`,
  `^.{0,30}${words('also, still')}`,
  `^.{0,80}${words('(?:apply|fix|do) (?:them|both|those|these)')}`,
)

export const CHANGES_TOPIC = pattern(
  words(`
    (?:new|next|different|another|separate|second|third|other|last) (?:topic|subject), ^.{0,30}(?:new|next|different|another|separate) (?:task|job|problem)
    ^.{0,30}unrelated, something (?:else|(?:completely |totally )?different), (?:switch|chang)(?:e|ing)? (?:of )?(?:topics?|gears|subject)
    mov(?:e|ing) on to, moving on, (?:neues|anderes|nächstes) thema, neue aufgabe, etwas anderes, autre (?:sujet|chose), nouvelle tâche
    (?:otro|nuevo|outro|novo) (?:tema|assunto), nueva tarea, otra cosa, (?:новая|другая) (?:задача|тема)`),
  anyOf(
    '换个话题, 換個話題, 新任务, 新任務, 另一件事, 別件, 別の話, 話は変わ, 次のタスク, 다른 (?:작업|주제), 새 작업',
  ),
)

export const DEAD_END = pattern(
  words(`
    (?:did|does|wo|will|would)(?: not|n'?t) (?:work|help|fix|solve), dead end, made (?:it|things) worse, no (?:effect|difference|good)
    (?:i'?m |i am |i'?ll |i will |let me |so |^)(?:revert|undo|abandon|back(?:ing)? out|roll(?:ing)? back)(?:ing)?, i (?:reverted|undid|abandoned)
    (?:approach|attempt|idea) (?:failed|fails|(?:is|was) wrong), wrong approach, giving up on
    (?:funktioniert|klappt|hilft) nicht, nicht (?:funktioniert|geholfen|geklappt), rückgängig, n'a pas (?:marché|fonctionné), ne (?:marche|fonctionne) pas
    no (?:funcionó|funciona|sirvió), não funcionou, non (?:ha funzionato|funziona), не (?:сработал\\p{L}?|помогл?\\p{L}?), откатываю`),
  anyOf(
    '行不通, 不起作用, 没有效果, 沒有效果, 回滚, 撤销, うまくいきません, うまくいかな, 元に戻し, 효과가 없, 되돌리',
  ),
)

export const DECISION = pattern(
  words(`
    (?:i|we)(?:'ve| have)? (?:decided|chose|opted|settled on|went with), (?:i'?ll|i will|we'?ll|let'?s|i'?m) go(?:ing)? with, ^going with, ^decision
    (?:i'?ll|i will|we'?ll|i'?m) (?:use|using|keep|keeping|store|put) .{1,120}(?:because|since|instead of|rather than)
    entschieden, j'ai (?:choisi|décidé), (?:he )?decidido, decidí, решил`),
  anyOf('决定, 決定し, ことにしま, 기로 (?:했|결정)'),
)
