const EMOJI = /[\p{Extended_Pictographic}✓✔✗✘☐►▶■□●○◆◇★☆]|\ufe0f|\u200d|\u20e3/gu

/** Inline Markdown without its marks. */
export function plain(text: string): string {
  return text
    .replace(/\[([^[\]]{1,300})\]\([^()]{0,500}\)/g, '$1')
    .replace(/\*\*|`|~~|(?<![\p{L}\p{N}])__(?=\S)|(?<=\S)__(?![\p{L}\p{N}.])/gu, '')
    .trim()
    .replace(/^([*_])(.+)\1$/, '$2')
    .replace(/\\([_*#[\]|])/g, '$1')
}

export const withoutEmoji = (text: string): string => text.replace(EMOJI, '').trim()

/** Lower case, with no accents on Latin letters and no punctuation, as vocabularies spell words. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/(?<=[a-zA-Z\p{sc=Arabic}\p{sc=Hebrew}])\p{M}+/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/['’]|\(s\)/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
}

const NUMBERING =
  /^(?:§ ?)?(?:\d{1,2}(?:\.\d{1,2})*[a-z]?(?:[.)、:] ?| )|[IVX]{1,4}[.)] |[A-Z][.)] |[一二三四五六七八九十]{1,3}[、.．] ?|[①-⑳] ?)/u

export const withoutNumber = (heading: string): string =>
  heading.replace(
    /^(\**)(.*)$/s,
    (_, marks: string, rest: string) => marks + rest.replace(NUMBERING, ''),
  )

/** A heading without its marks, emoji, number and closing colon. */
export function bareHeading(text: string): string {
  return withoutEmoji(plain(text.slice(0, 300)))
    .replace(NUMBERING, '')
    .replace(/[:：]$/, '')
    .trim()
}

export const withoutRemarks = (text: string): string =>
  text.replace(/[(（[【][^()（）[\]【】]*[)）\]】]/g, ' ')

/** What a heading or label is matched by: bare, folded, and without remarks in brackets. */
export function keyOf(text: string): string {
  const bare = bareHeading(text)
  return fold(withoutRemarks(bare)) || fold(bare)
}

/** Splits `**K:** v`, `**K**: v`, `*K: v*` and `K: v`. */
export function splitLabel(text: string): { label: string; value: string } | null {
  const line = text.replace(/^(\*\*|[*_])([^*]+[:：][^*]*[^*\s])\1$/, '$2')
  const match =
    /^([^\p{L}\p{N}*_`]{0,6})(\*\*|__|\*|_)([^*:：]{1,60}?) ?(?:[:：] ?\2|\2 ?[:：])\s*(.*)$/su.exec(
      line,
    ) ?? /^()()([^:：`]{1,60}?) ?(?:：|:(?!\/\/|\\|(?<=\d:)\d))\s*(.*)$/su.exec(line)
  if (!match) return null
  const [, , , label = '', value = ''] = match
  // In `**K: v** more`, the label took the opening mark with it.
  return { label, value: label.split('**').length === 2 ? value.replace('**', '') : value }
}
