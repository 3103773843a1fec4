// What the user decided in the composer: for one session, and for its whole project.
import { BatonError } from '../../../shared/errors'
import { composerChoices, confirmedRules } from '../archive/record-kinds'
import type { Context } from '../context'
import { formerFolders } from '../projects/moves'
import { NO_CHOICES, type UserChoices } from '../prompt/recovery'

export function savedChoices(
  context: Context,
  { sessionId, project }: { sessionId: string; project: string | null },
): UserChoices {
  const own = composerChoices.get(context.archive, sessionId)
  return { ...NO_CHOICES, ...own, projectRules: projectRules(context, project) }
}

/** A project that has moved keeps the rules of its former folders. */
export function projectRules(context: Context, project: string | null): string[] {
  const folders = project === null ? [] : [...formerFolders(context, project), project]
  return [
    ...new Set(folders.flatMap((folder) => confirmedRules.get(context.archive, folder) ?? [])),
  ]
}

export async function setProjectRule(
  context: Context,
  project: string | null,
  text: string,
  isRule: boolean,
): Promise<void> {
  if (project === null)
    throw new BatonError('refused', 'This session belongs to no project that could keep a rule.')
  const { archive } = context
  await archive.write(() => {
    const others = projectRules(context, project).filter((rule) => rule !== text)
    for (const folder of formerFolders(context, project)) confirmedRules.remove(archive, folder)
    confirmedRules.put(archive, project, isRule ? [...others, text] : others, { project })
  })
  context.changed('sessions')
}
