import path from 'node:path'
import type { Command } from 'commander'
import type { ValidationTarget } from '../../../shared/contract/validation'
import { BatonError } from '../../../shared/errors'
import type { Validation } from '../../../shared/models/validation'
import { findEntry, kindOf, parseNonEmpty } from '../arguments'
import { validationLines } from '../output/validation'
import { refreshFolder } from '../project-folder'
import { isNotFound, type Run, runOnCore } from '../run'

const EXIT_BROKEN_CLAIM = 3

interface Flags {
  strict?: boolean
  all?: boolean
  against?: string
}

export function define(command: Command): void {
  command
    .description('check a handoff against HEAD and the working tree, claim by claim')
    .argument(
      '[file|dir|id]',
      'a handoff file, a folder, or the start of an id',
      parseNonEmpty,
      '.',
    )
    .option('--strict', 'exit with 3 if a claim is broken')
    .option('--all', 'also list the claims that hold or cannot be checked')
    .option(
      '--against <dir>',
      'check a file in this folder instead of its own project',
      parseNonEmpty,
    )
    .action((argument: string, { strict = false, all = false, against }: Flags) => {
      if (against !== undefined && ['folder', 'id'].includes(kindOf(argument)))
        command.error('error: --against needs a handoff file.')
      return runOnCore(command, async (run) => {
        const validation = await validate(run, await findTarget(run, argument, against))
        await run.answer(validation, () =>
          validationLines(validation, run.tilde(validation.path), all),
        )
        if (strict && validation.counts.broken > 0) process.exitCode = EXIT_BROKEN_CLAIM
      })
    })
}

/** The index is asked only if the folder itself has no handoff. */
async function validate(run: Run, target: ValidationTarget): Promise<Validation> {
  try {
    return await run.call('validation.get', { target })
  } catch (error) {
    if (!isNotFound(error) || !('folder' in target)) throw error
    const folder = await refreshFolder(run, target.folder)
    if (folder === target.folder) throw error
    return run.call('validation.get', { target: { folder } })
  }
}

async function findTarget(run: Run, argument: string, against?: string): Promise<ValidationTarget> {
  const kind = kindOf(argument)
  if (kind === 'folder') return { folder: path.resolve(argument) }
  // Handoff ids are hexadecimal. Any other word is a mistyped name, and not worth a scan.
  if (kind !== 'id' || !/^[\da-f]+$/.test(argument)) {
    return { file: path.resolve(argument), against: against && path.resolve(against) }
  }
  const entry = await findEntry(run, argument)
  if ('handoff' in entry) return entry
  throw new BatonError('bad-input', `${argument} is a session. Only a handoff can be validated.`)
}
