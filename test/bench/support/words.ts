/** Seeded text with the skew of real text: a few words everywhere, and a long tail of rare ones. */
export function createWords(seed: number) {
  let state = seed
  const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32
  const below = (count: number) => Math.floor(random() * count)
  const repeat = (count: number, make: () => string, glue: string) =>
    Array.from({ length: count }, make).join(glue)

  const common =
    'the to and of a in is it that for file test error with this return value not code type'
  const syllables = 'ba co de fi gu la me no pi ra se ti vo ler con sta pro ment'.split(' ')
  const invented = Array.from({ length: 30_000 }, () =>
    repeat(2 + below(3), () => syllables[below(syllables.length)], ''),
  )
  const vocabulary = [...common.split(' '), ...invented]

  const word = () => vocabulary[Math.floor(vocabulary.length ** random()) - 1]
  const identifier = () =>
    word() + repeat(below(3), () => word().replace(/./, (first) => first.toUpperCase()), '')
  const hex = (length: number) => repeat(length, () => below(16).toString(16), '')
  const sentence = () => `${repeat(5 + below(12), word, ' ')}.`
  const codeLine = () =>
    `  const ${identifier()} = await ${identifier()}(${word()}, ${below(500)}) // ${word()} ${word()}`

  return {
    random,
    below,
    word,
    hex,
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    file: () => `src/${word()}/${word()}-${word()}.ts`,
    prose: (sentences: number) => repeat(sentences, sentence, ' '),
    code: (lines: number) => repeat(lines, codeLine, '\n'),
    base64: (length: number) =>
      Buffer.from(Uint8Array.from({ length }, () => below(256))).toString('base64'),
  }
}

export type Words = ReturnType<typeof createWords>
