import path from 'node:path'
import type { Command } from 'commander'
import { PATH_LISTS, Settings } from '../../../shared/models/settings'
import { colours } from '../output/colours'
import { oneLine, tell } from '../output/streams'
import { runOnCore } from '../run'

type Key = keyof Settings

export function define(command: Command): void {
  command
    .description('show the settings or one of them, or set one')
    .argument('[key]', 'the setting')
    .argument('[value...]', 'its new value: text, a number, true, false, null, list items or []')
    .action((name: string | undefined, words: string[]) => {
      const key = name === undefined ? null : parseKey(command, name)
      const change = key && words.length > 0 ? { [key]: parseValue(command, key, words) } : null
      return runOnCore(command, async (run) => {
        const state = await (change
          ? run.call('settings.update', change)
          : run.call('settings.get', {}))
        const { settings } = state
        if (key) await run.answer(settings[key], () => [asText(settings[key])])
        else
          await run.answer(settings, () => [
            colours.dim(run.tilde(state.path)),
            ...listed(settings),
          ])
        if (state.problem) tell(state.problem)
      })
    })
}

function parseKey(command: Command, name: string): Key {
  const key = Settings.keyof().safeParse(name).data
  const known = Object.keys(Settings.shape).join(', ')
  return key ?? command.error(`error: there is no setting ${name}. There are: ${known}.`)
}

/** The first reading of the words that fits the setting: as JSON, as text, or as a list. */
function parseValue(command: Command, key: Key, words: string[]): unknown {
  const [only] = words.length === 1 ? words : []
  const readings = only === undefined ? [words] : [asJson(only), only, words]
  const results = readings.map((reading) => Settings.shape[key].safeParse(reading))
  const fit = results.find(({ success }) => success)
  if (!fit) {
    const cause = results[0]?.error?.issues[0]?.message ?? ''
    return command.error(`error: ${words.join(' ')} does not fit ${key}. ${cause}.`)
  }
  const isPathList = PATH_LISTS.some((name) => name === key) && Array.isArray(fit.data)
  return isPathList ? (fit.data as string[]).map((item) => path.resolve(item)) : fit.data
}

function asJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

function asText(value: unknown): string {
  return oneLine(typeof value === 'string' ? value : JSON.stringify(value))
}

/** A list has a line for each item. */
function listed(settings: Settings): string[] {
  const width = Math.max(...Object.keys(settings).map((key) => key.length))
  return Object.entries(settings).flatMap(([key, value]) =>
    (Array.isArray(value) && value.length > 0 ? value : [value]).map(
      (item, at) => `${(at === 0 ? key : '').padEnd(width)}  ${asText(item)}`,
    ),
  )
}
