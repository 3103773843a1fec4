// The dialect's files under `<root>/.claude/`. None of them is reached through a link.
import path from 'node:path'
import { namesIn } from '../../system/files'
import { type SeenFile, seeFile } from '../files'

export const CURRENT = '.claude/handoff_current.md'
export const PINNED = '.claude/handoff_pinned.md'
export const HISTORY = '.claude/handoff_history/'
export const BACKUPS = '.claude/handoff_backups/'

export const see = (root: string, relativePath: string): SeenFile =>
  seeFile(root, relativePath, 'none')

export const namesOf = (root: string, folder: string, pattern: RegExp): string[] =>
  namesIn(path.join(root, folder)).filter((name) => pattern.test(name))
