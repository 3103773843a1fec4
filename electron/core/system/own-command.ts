// How another program starts this very Baton, with neither `baton` nor Node on its PATH.
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { BatonError } from '../../../shared/errors'
import type { Environment } from './places'

export interface OwnCommand {
  /** The Node that runs now, or in the app its own binary. */
  program: string
  /** The command's entry file. Its arguments follow. */
  entry: string
  variables: Record<string, string>
}

export interface Runtime {
  execPath: string
  isElectron: boolean
  env: Environment
}

/** Kept in a variable, or the bundler would take the file for an asset. */
const ENTRY_FROM_ANY_BUNDLE = '../cli/index.cjs'
/** They decide where Baton's data is, and an agent may have been started without them. */
const PLACE_VARIABLES = ['BATON_HOME', 'XDG_DATA_HOME']
/** An AppImage, an app that macOS holds in quarantine and `npx` run from folders that do not last. */
const PASSING_FOLDER = /[\\/](?:\.mount_[^\\/]+|AppTranslocation|_npx)[\\/]/

export const OWN_VARIABLES = ['ELECTRON_RUN_AS_NODE', ...PLACE_VARIABLES]

const thisRuntime = (): Runtime => ({
  execPath: process.execPath,
  isElectron: 'electron' in process.versions,
  env: process.env,
})

export function ownCommand({ execPath, isElectron, env }: Runtime = thisRuntime()): OwnCommand {
  const place = PLACE_VARIABLES.find((name) => env[name])
  return {
    program: execPath,
    entry: fileURLToPath(new URL(ENTRY_FROM_ANY_BUNDLE, import.meta.url)),
    variables: {
      ...(isElectron && { ELECTRON_RUN_AS_NODE: '1' }),
      ...(place !== undefined && { [place]: path.resolve(env[place] ?? '') }),
    },
  }
}

/** Call it before the command is written down anywhere. */
export function refuseUnlessLasting({ program, entry }: OwnCommand): void {
  const passing = [program, entry].find((file) => PASSING_FOLDER.test(file))
  if (passing === undefined) return
  const message = `This Baton runs from a temporary place, ${passing}, which would not be found again. Install it first.`
  throw new BatonError('refused', message, { path: passing })
}
