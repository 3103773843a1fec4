// eslint-disable-next-line no-control-regex -- It finds the escape character on purpose.
const ESCAPE_SEQUENCE = /\u001b\[[\d;?]{0,40}[a-z]/gi

/** A program's output without the codes that colour it or move the cursor. */
export const withoutEscapes = (text: string): string => text.replace(ESCAPE_SEQUENCE, '')
