import type { Action, Call } from '../../transcripts/events'
import { isSamePath } from '../../transcripts/script-parts'
import type { CallStep, CommandStep } from './steps'

/** A command that goes on in the background is reported some calls after its script. */
const MOST_SCRIPTS = 20

interface Script {
  /** What was read from its text, and has not been reported. */
  steps: CallStep[]
  /** The commands that its one command step still stands for. */
  commands: string[]
}

/** The steps that were read from the text of recent scripts. A report of what really ran overrules them. */
export class ScriptSteps {
  private readonly scripts: Script[] = []

  /** `steps` is kept, and loses each step that is overruled. */
  add({ scriptParts = [] }: Call, steps: CallStep[]): void {
    if (scriptParts.length === 0) return
    const commands = scriptParts.flatMap(({ type, subject }) => (type === 'command' ? subject : []))
    if (this.scripts.unshift({ steps, commands }) > MOST_SCRIPTS) this.scripts.pop()
  }

  /** The script's step that foresaw this action, and the steps that now stand for nothing. */
  overrule(action: Action): { foreseenBy: CallStep; replaced: CallStep[] } | null {
    for (const script of this.scripts) {
      const found =
        action.type === 'command' ? takeCommand(script, action.command) : takeEdits(script, action)
      if (!found) continue
      for (const step of found.replaced) script.steps.splice(script.steps.indexOf(step), 1)
      return found
    }
    return null
  }
}

type Overruled = ReturnType<ScriptSteps['overrule']>

function takeCommand({ steps, commands }: Script, command: string): Overruled {
  const step = steps.find((one): one is CommandStep => one.kind === 'command')
  if (!step || !commands.includes(command)) return null
  // What precedes the commands changes to their folder.
  const lead = step.command.slice(0, -commands.join('\n').length)
  commands.splice(commands.indexOf(command), 1)
  step.command = lead + commands.join('\n')
  return { foreseenBy: step, replaced: commands.length === 0 ? [step] : [] }
}

function takeEdits({ steps }: Script, action: Action): Overruled {
  const files = action.type === 'edit' ? action.files : []
  const named = files.flatMap(
    ({ path }) => steps.find((step) => step.kind === 'edit' && isSamePath(path, step.path)) ?? [],
  )
  const [foreseenBy] = named
  return foreseenBy ? { foreseenBy, replaced: [...new Set(named)] } : null
}
