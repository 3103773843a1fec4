import { existsSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { findMacApp, isMacApp, MAC_OPEN } from './mac-apps'
import { findProgram, launch, type Machine, programName, runnable, thisMachine } from './programs'
import { openTerminal } from './terminal'

export interface EditorRequest {
  /** A program name or path. Null picks the first known editor that is installed. */
  editor: string | null
  /** A file, or a folder to open as a project. */
  file: string
  line: number | null
  /** Where an editor without a window of its own runs. */
  terminal?: string | null
}

interface Family {
  names: string[]
  atLine: (file: string, line: number) => string[]
  needsTerminal?: boolean
}

const withColon = (file: string, line: number): string[] => [`${file}:${line}`]
const withPlus = (file: string, line: number): string[] => [`+${line}`, file]

/** In order of preference. */
const FAMILIES: Family[] = [
  {
    names: ['code', 'cursor', 'windsurf', 'code-insiders', 'codium'],
    atLine: (file, line) => ['--goto', ...withColon(file, line)],
  },
  { names: ['zed', 'zeditor', 'subl', 'sublime_text'], atLine: withColon },
  {
    names: ['idea', 'webstorm', 'pycharm', 'goland', 'rustrover', 'clion', 'phpstorm', 'rider'],
    atLine: (file, line) => ['--line', String(line), file],
  },
  { names: ['kate', 'mate'], atLine: (file, line) => ['--line', String(line), file] },
  { names: ['notepad++'], atLine: (file, line) => [`-n${line}`, file] },
  { names: ['gvim', 'mvim', 'emacs', 'gnome-text-editor', 'gedit', 'bbedit'], atLine: withPlus },
  { names: ['notepad'], atLine: (file) => [file] },
  { names: ['hx'], atLine: withColon, needsTerminal: true },
  { names: ['nvim', 'vim', 'micro', 'nano', 'vi'], atLine: withPlus, needsTerminal: true },
]

/** On macOS an editor is often installed without its command, which then lies inside the app. */
const MAC_COMMANDS: Record<string, string> = {
  'Visual Studio Code.app': 'Contents/Resources/app/bin/code',
  'Cursor.app': 'Contents/Resources/app/bin/cursor',
  'Sublime Text.app': 'Contents/SharedSupport/bin/subl',
}

const ADVICE = 'Set "editor" in the settings to the name or path of your editor.'

/** Never falls back on the system's default program, which would run a script instead of showing it. */
export async function openInEditor(request: EditorRequest, given?: Machine): Promise<void> {
  const machine = given ?? (await thisMachine())
  const { editor, line, terminal = null } = request
  // An absolute path cannot be mistaken for a flag.
  const file = path.resolve(request.file)
  if (!existsSync(file)) {
    throw new BatonError('not-found', `${file} does not exist.`, { path: file })
  }
  const program = findEditor(editor, machine)
  const options = { cwd: path.dirname(file), env: machine.env, advice: ADVICE }
  if (isMacApp(program)) return launch([MAC_OPEN, '-a', program, file], options)
  const family = FAMILIES.find(({ names }) => names.includes(programName(program)))
  const args = family && line !== null ? family.atLine(file, line) : [file]
  if (family?.needsTerminal) {
    return openTerminal({ terminal, folder: options.cwd, command: [program, ...args] }, machine)
  }
  return launch(runnable(program, args, machine), options)
}

/** A program, or on macOS an app whose command is not known. */
export function findEditor(editor: string | null, machine: Machine): string {
  const isMac = machine.platform === 'darwin'
  const usual = [
    ...(isMac ? Object.keys(MAC_COMMANDS) : []),
    ...FAMILIES.flatMap(({ names }) => names),
  ]
  for (const name of editor === null ? usual : [editor]) {
    const app = isMac && isMacApp(name) ? findMacApp(name, machine.env) : null
    const inside = app && MAC_COMMANDS[path.basename(app)]
    const found = findProgram(app && inside ? path.join(app, inside) : name, machine) ?? app
    if (found) return found
  }
  const cause = editor === null ? 'No editor was found.' : `The editor ${editor} was not found.`
  throw new BatonError('unavailable', `${cause} ${ADVICE}`)
}
