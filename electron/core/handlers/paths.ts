import path from 'node:path'
import type { Context } from '../context'
import { locate } from '../projects/locate'

/** A path as a person gave it, with `~` for the home folder. One from another system stays. */
export function absolutePath({ places }: Context, typed: string): string {
  const expanded = typed.replace(/^~(?=$|[\\/])/, () => places.home)
  return path.win32.isAbsolute(expanded) && !path.isAbsolute(expanded)
    ? expanded
    : path.resolve(expanded)
}

/** The project that a folder belongs to. Null stands for all projects. */
export function projectAt(context: Context, folder: string): string
export function projectAt(context: Context, folder: string | null | undefined): string | null
export function projectAt(context: Context, folder: string | null | undefined): string | null {
  return folder ? locate(context, absolutePath(context, folder)).project : null
}
