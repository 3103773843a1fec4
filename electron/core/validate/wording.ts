import type { CitedCommit } from '../../../shared/models/validation'
import { shorten } from '../../../shared/shorten'
import type { Commit } from '../git/commits'

const SHORT_SHA_CHARS = 7
const MAX_SUBJECT_CHARS = 72

export const code = (text: string): string => `\`${text}\``

export const shortSha = (sha: string): string => code(sha.slice(0, SHORT_SHA_CHARS))

export function commitName({ sha, subject }: Commit): string {
  return `${shortSha(sha)} “${shorten(subject, MAX_SUBJECT_CHARS)}”`
}

export function citedCommit({ sha, subject, author, at }: Commit): CitedCommit {
  return { sha, subject, author, at: new Date(at).toISOString() }
}
