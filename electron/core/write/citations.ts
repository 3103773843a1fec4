import { referencesOf } from '../validate/references'

/** A word with a slash or a dot may be anything, so a file needs an extension, a line or backticks. */
function namesFile(text: string): boolean {
  return referencesOf(text).some(
    (reference) =>
      reference.kind === 'path' &&
      (reference.isCode || reference.lines !== null || /\.[a-z]\w{0,9}$/i.test(reference.path)),
  )
}

const COMMAND =
  /`[^`]+`|\b(?:npm|npx|pnpm|yarn|bun|git|gh|cargo|pytest|docker|kubectl|mvn|gradle)\b|\b(?:go|make) (?:test|build|run|check)\b/

export const namesFileOrCommand = (text: string): boolean => COMMAND.test(text) || namesFile(text)

export const citesFileOrCommit = (text: string): boolean =>
  namesFile(text) || referencesOf(text).some(({ kind }) => kind === 'commit')
