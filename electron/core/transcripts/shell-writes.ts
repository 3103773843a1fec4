// Reads from a command line which files it plainly writes. Nothing is run, and nothing that the shell
// would have to work out counts: no variable, glob, loop, condition or function.
import { posix } from 'node:path'
import {
  type Command,
  forEachChild,
  parse,
  type Statement,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash'
import type { Change } from './events'
import { readSedInPlace } from './sed'

export interface ShellWrite {
  /** Absolute, or from the folder in which the command started. */
  path: string
  by: 'redirect' | 'tee' | 'sed' | 'cp' | 'mv' | 'rm'
  /** Empty where the command does not say what it writes. */
  changes: Change[]
  /** It keeps what the file held. */
  isPartial: boolean
  /** What `cp` or `mv` took. If `path` is a folder, the file gets this one's name in it. */
  source?: string
}

/** Null stands for a word, or a folder, that only running the command would tell. */
type Known = string | null

export function plainWrites(commandLine: string): ShellWrite[] {
  const { commands, errors } = parse(commandLine)
  return errors?.length ? [] : writesInList(commands, { folder: '.' })
}

interface Shell {
  folder: Known
}

function writesInList(statements: readonly Statement[], shell: Shell): ShellWrite[] {
  return statements.flatMap(({ command }) => writesInNode(command, shell))
}

function writesInNode(node: Statement['command'], shell: Shell): ShellWrite[] {
  switch (node.type) {
    case 'Command':
      return writesInCommand(node, shell, null)
    case 'Pipeline':
      return node.commands.flatMap((one, at) => {
        const previous = node.commands[at - 1]
        const piped = previous?.type === 'Command' ? printedBy(previous, null) : null
        return one.type === 'Command' ? writesInCommand(one, { ...shell }, piped) : []
      })
    case 'AndOr': {
      // What follows `||` runs only after a failure.
      const end = node.operators.indexOf('||') + 1 || node.commands.length
      const writes = node.commands.slice(0, end).flatMap((one) => writesInNode(one, shell))
      for (const skipped of node.commands.slice(end)) loseFolderIfChanged(skipped, shell)
      return writes
    }
    case 'Subshell':
      return writesInList(node.body.commands, { ...shell })
    case 'BraceGroup':
      return writesInList(node.body.commands, shell)
    case 'Redirected':
      return [
        ...placed(redirections(node, null), shell.folder),
        ...writesInNode(node.command, shell),
      ]
    default:
      loseFolderIfChanged(node, shell)
      return []
  }
}

function loseFolderIfChanged(node: SyntaxNode, shell: Shell): void {
  if (node.type === 'Command' && FOLDER_CHANGERS.includes(node.name?.value ?? '')) {
    shell.folder = null
  }
  forEachChild(node, (child) => loseFolderIfChanged(child, shell))
}

const FOLDER_CHANGERS = ['cd', 'pushd', 'popd']

function writesInCommand(command: Command, shell: Shell, piped: Known): ShellWrite[] {
  const words = wordsIn(command)
  const [program, ...args] =
    words[0] === 'git' && /^(mv|rm)$/.test(words[1] ?? '') ? words.slice(1) : words
  const writes = placed(
    [
      ...redirections(command, printedBy(command, piped)),
      ...writesOfProgram(program ?? '', args, inputOf(command, piped)),
    ],
    shell.folder,
  )
  if (FOLDER_CHANGERS.includes(program ?? '')) {
    const [target = null] = args
    shell.folder = target === null || target.startsWith('-') ? null : within(shell.folder, target)
  }
  return writes
}

function within(folder: Known, file: string): Known {
  if (/^([a-z]:)?[\\/]/i.test(file)) return file
  return folder === null ? null : posix.join(folder, file)
}

function placed(writes: ShellWrite[], folder: Known): ShellWrite[] {
  return writes.flatMap((write) => {
    const path = within(folder, write.path)
    if (path === null) return []
    if (write.source === undefined) return { ...write, path }
    const source = within(folder, write.source)
    return source === null ? [] : { ...write, path, source }
  })
}

function writing(path: string, by: ShellWrite['by'], text: Known, appends: boolean): ShellWrite {
  const changes = text ? [{ before: appends ? '' : null, after: text, replacesAll: false }] : []
  return { path, by, changes, isPartial: appends }
}

function redirections({ redirects }: Pick<Command, 'redirects'>, printed: Known): ShellWrite[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== 'Redirect' || !/^&?>[>|]?$/.test(redirect.operator)) return []
    const { target, descriptor, operator } = redirect
    const path = target ? literal(target) : null
    const isOutput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1)
    return path ? writing(path, 'redirect', isOutput ? printed : null, operator.endsWith('>>')) : []
  })
}

/** Options that take a value, or that mean the files stay as they are. */
const NOT_PLAIN =
  /^(-\w*[tSniu]|--(target|suffix|no-clobber|interactive|update|parents|cached|dry-run))/

function writesOfProgram(program: string, args: Known[], input: Known): ShellWrite[] {
  if (program === 'sed') {
    const { files, changes } = readSedInPlace(args)
    return files.map((path) => ({ path, by: 'sed', changes, isPartial: true }))
  }
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const options = args.slice(0, end).filter((arg): arg is string => !!arg?.startsWith('-'))
  const operands = args.filter((arg, at) => at > end || !arg?.startsWith('-'))
  if (options.some((option) => NOT_PLAIN.test(option))) return []
  const named = (some: Known[]): string[] => some.filter((one): one is string => !!one)
  switch (program) {
    case 'tee': {
      const appends = options.some((option) => /^(-\w*a|--append)/.test(option))
      return named(operands).map((path) => writing(path, 'tee', input, appends))
    }
    case 'rm':
      return named(operands).map((path) => writing(path, 'rm', null, false))
    case 'cp':
    case 'mv': {
      const target = operands.at(-1)
      if (!target) return []
      const path = operands.length > 2 ? `${target}/` : target
      const copy = writing(path, program, null, false)
      return named(operands.slice(0, -1)).map((source) => ({ ...copy, source }))
    }
    default:
      return []
  }
}

function printedBy(command: Command, piped: Known): Known {
  const [program, ...args] = wordsIn(command)
  if (program === 'cat' && args.length === 0) return inputOf(command, piped)
  // Shells differ in what `echo` makes of options and backslashes.
  const isPlain = args.every((arg) => arg !== null && !/^-[neE]+$|\\/.test(arg))
  return program === 'echo' && isPlain ? `${args.join(' ')}\n` : null
}

function inputOf({ redirects }: Command, piped: Known): Known {
  const input = redirects.findLast(({ operator }) => operator.startsWith('<'))
  if (!input) return piped
  if (input.type !== 'HereDoc') return null
  const { delimiter, body, operator } = input
  if (!delimiter?.quoted && /[$`\\]/.test(body.text)) return null
  return operator === '<<-' ? body.text.replace(/^\t+/gm, '') : body.text
}

function wordsIn({ name, args }: Command): Known[] {
  return [name, ...args].map((word) => (word?.type === 'Word' ? literal(word) : null))
}

function literal({ text, value, parts = [] }: Word): Known {
  return !text.startsWith('~') && parts.every(isLiteral) ? value : null
}

function isLiteral(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteral)
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted'
}
