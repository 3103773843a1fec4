import type { Span } from '../../../shared/models/basics'
import { matchAt } from './captures'
import { cuedPattern } from './cues'

const BEGIN = cuedPattern(['BEGIN '], /(?<=-----)BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/y)
/** A line break as it is, escaped in a string, or with a listing's line number or a diff's sign. */
const BREAK = String.raw`(?:[\s"',>]|\\{1,2}[nr]|(?<=\n)(?:[-+]| *\d{1,7}[\t→:|])){0,60}`
const KEY_LINE = new RegExp(
  String.raw`${BREAK}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{1,200}|([A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]{1,15}(?=${BREAK}(?:-----END|=))))`,
  'dy',
)

/** The body of each key, also of one whose end was cut off. The armour lines say what it was. */
export function privateKeys(text: string): Span[] {
  return BEGIN(text).flatMap((begin) => {
    let start: number | undefined
    let end = begin.index + begin[0].length
    for (let line = matchAt(text, KEY_LINE, end); line; line = matchAt(text, KEY_LINE, end)) {
      start ??= line.indices?.[1]?.[0]
      end += line[0].length
    }
    return start === undefined ? [] : { start, end }
  })
}
