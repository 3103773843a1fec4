/** `npm test` runs every stage. `npm test -- STAGE… [ARGUMENTS]` runs some, or part of one. */
import { availableParallelism } from 'node:os'
import { prepareStages } from '../tools/prepare-stages.ts'
import { captureTool, NODE_COMPILE_CACHE, runTool } from '../tools/programs.ts'
import { type Stage, STAGES } from '../tools/stages.ts'

/** Tests spend much of their time waiting, so even one core has room for two stages. */
const STAGES_AT_ONCE = Math.max(2, availableParallelism())

type Named = [name: string, stage: Stage]

export async function run(args: string[]): Promise<void> {
  const all = Object.entries(STAGES)
  const chosen = args.length === 0 ? all : all.filter(([name]) => args.includes(name))
  const rest = args.filter((arg) => !Object.hasOwn(STAGES, arg))
  if (rest.length > 0 && chosen.length !== 1) {
    throw new Error(`Name one stage for ${rest.join(' ')}: ${Object.keys(STAGES).join(', ')}.`)
  }

  await prepareStages(chosen.map(([, stage]) => stage))
  process.env['NODE_COMPILE_CACHE'] ??= NODE_COMPILE_CACHE
  const [only] = chosen
  if (only && chosen.length === 1) await runTool(only[1].tool, argumentsFor(only[1], rest))
  else await runSideBySide(chosen)
}

function argumentsFor({ args, targets = [] }: Stage, given: string[] = []): string[] {
  const namesTargets = given.some((arg) => !arg.startsWith('-'))
  return [...args, ...given, ...(namesTargets ? [] : targets)]
}

/** Each stage's output comes whole when it ends, and a failure does not stop the others. */
async function runSideBySide(stages: Named[]): Promise<void> {
  const startedAt = Date.now()
  const waiting = stages.values()
  const failed: string[] = []

  async function work(): Promise<void> {
    for (const [name, stage] of waiting) {
      console.log(`… ${name}`)
      const stageStartedAt = Date.now()
      const { hasPassed, output } = await captureTool(stage.tool, argumentsFor(stage))
      if (!hasPassed) failed.push(name)
      console.log(`\n${hasPassed ? '✓' : '✕'} ${name} (${secondsSince(stageStartedAt)} s)`)
      if (output.trim()) console.log(`${output.trim()}\n`)
    }
  }
  await Promise.all(Array.from({ length: STAGES_AT_ONCE }, work))

  console.log(`\nThe stages took ${secondsSince(startedAt)} s.`)
  console.log(`Stages: ${stages.length - failed.length} passed, ${failed.length} failed`)
  if (failed.length > 0) throw new Error(`To run what failed: npm test -- ${failed.join(' ')}`)
}

function secondsSince(startedAt: number): number {
  return Math.round((Date.now() - startedAt) / 1000)
}
