import { plain } from '../document/inline'

const NO_BRANCH =
  /^(?:n\/?a|none|null|unknown|tbd|detached|head|no|not|yes|same|see|the|a|all|both|new|name|status|value|description|purpose)$/i
const BRANCH_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_./+#@-]*$/u

export const isBranchName = (name: string): boolean =>
  BRANCH_NAME.test(name) && /\p{L}/u.test(name) && !NO_BRANCH.test(name) && !/\.\.|[./]$/.test(name)

/** The branch that a field's value starts with, without the remark after it. */
export function branchIn(value: string): string | null {
  const spanned = /^[^\p{L}\p{N}`]{0,4}`([^`]+)`/u.exec(value)?.[1]
  const [, word = '', after = ''] =
    /^([^\s,;(（，、。；]+)(.*)$/s.exec(spanned ?? plain(value)) ?? []
  const name = word.replace(/\.\.\..*|\.$/, '')
  // "Branch: created from the old one" is a sentence, not a branch called "created".
  const isSentence =
    spanned === undefined &&
    !/[/_-]|^(?:main|master|dev|develop|trunk)$/.test(name) &&
    (/^ \p{L}/u.test(after) || /[^ -~]/.test(name))
  return isBranchName(name) && !isSentence ? name : null
}

/** The commit that a field's value names. */
export function commitIn(value: string): string | null {
  const sha = /(?<![\w/.#-])[0-9a-f]{7,64}(?![\w/-]|\.\w)/i.exec(plain(value).slice(0, 140))?.[0]
  return sha?.toLowerCase() ?? null
}

/** The path in a line of `git status --short`. For a rename, the new one. */
export function statusPath(line: string): string | null {
  const path = /^\s*(?:[MADRCUT]{1,2}|\?\?)\s+(.+)$/.exec(line.replaceAll('`', ''))?.[1]
  if (path === undefined) return null
  const newest = path.split(' -> ').at(-1) ?? path
  const quoted = /^"(.+)"/.exec(newest)?.[1]
  return quoted === undefined ? newest.replace(/ (?:\(|[—–#] ).*$/, '').trim() : unquote(quoted)
}

/** Git writes the bytes of unusual characters in octal. */
function unquote(path: string): string {
  return path.replace(/((?:\\[0-3][0-7]{2})+)|\\(["\\])/g, (_, octal?: string, mark?: string) => {
    const bytes = octal
      ?.split('\\')
      .slice(1)
      .map((digits) => parseInt(digits, 8))
    return mark ?? Buffer.from(bytes ?? []).toString()
  })
}
