import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import type { Context } from '../../context'
import { asOneLine } from '../../dialects/team/escapes'
import { freePath, slugOf } from '../../dialects/team/names'
import { writeConfigValue } from '../../git/settings'
import { blobAt } from '../../git/objects'
import { openGitWriter } from '../../git/open'
import { cloneMainBranch, remoteRef, withoutCredentials } from '../../git/remote'
import { checkedOutBranch, isGitDirectory } from '../../projects/repository'
import { OWNER_ONLY_FOLDER, statOrNull } from '../../system/files'
import { renameOnceReleased } from '../../system/held-files'
import { changeMemory } from '../memory/exchange'
import { CONFIG_FILE, memoryOf } from './config'
import { workspaceAround } from './find'
import { introduce } from './introduce'
import { changeMembership } from './membership'
import { namesInMemory } from './memory-files'
import { findOrigin, nameInUrl } from './repositories'
import { machineOf, openTeam, type Team } from './team'

/** Joins an Egregore workspace, or clones a remote into a workspace of Baton's own. Returns it. */
export async function joinTeam(
  context: Context,
  source: string,
  userName: string | undefined,
): Promise<string> {
  const isOwnClone = !statOrNull(source)?.isDirectory() || isGitDirectory(source)
  const root = isOwnClone
    ? await cloneTeam(context, source, userName)
    : workspaceAround(context, source)
  if (root === null) {
    const message = `${source} is neither an Egregore workspace nor a bare git repository. Give the address of the team's git remote.`
    throw new BatonError('not-found', message, { path: source })
  }
  const team = await openTeam(context, root)
  if (isOwnClone) await changeMemory(team, (git, branch) => introduce(git, branch, team.remembered))
  await changeMembership(context, root, (before) => ({
    isOwnClone: isOwnClone || before.isOwnClone,
    hasLeft: false,
    joinedEmail: before.joinedEmail ?? team.me.gitEmail,
  }))
  return root
}

/** Whether the user's file in `people/`, which joining wrote, has yet to be pushed. */
export async function isUnannounced({ isOwnClone, memory, machine, me }: Team): Promise<boolean> {
  if (!isOwnClone) return false
  const upstream = remoteRef(checkedOutBranch(memory) ?? 'main')
  return (await blobAt(openGitWriter(memory, machine), upstream, `people/${me.handle}.md`)) === null
}

/** A remote that was joined before keeps its clone, with whatever is unsent in it. */
async function cloneTeam(
  context: Context,
  remote: string,
  userName: string | undefined,
): Promise<string> {
  if (/^-|^[\w+.-]+::/.test(remote)) {
    throw new BatonError('bad-input', `${remote} is not the address of a git remote.`)
  }
  const machine = await machineOf(context)
  const teams = path.join(context.places.dataDir, 'teams')
  mkdirSync(teams, { recursive: true, mode: OWNER_ONLY_FOLDER })
  for (const name of namesInMemory(teams, '.').filter((name) => !name.startsWith('.'))) {
    const known = await findOrigin(memoryOf(path.join(teams, name)), machine, 'fetch')
    if (known === withoutCredentials(remote)) return path.join(teams, name)
  }

  // Built aside, so that a failure leaves no half of a team.
  const partial = mkdtempSync(path.join(teams, '.joining-'))
  try {
    const name = nameInUrl(remote)
    mkdirSync(memoryOf(partial))
    const git = openGitWriter(memoryOf(partial), machine, context.signal)
    const branch = await cloneMainBranch(git, remote)
    if (existsSync(path.join(git.folder, CONFIG_FILE))) {
      const message = `${withoutCredentials(remote)} is an Egregore core, not its memory. Set that workspace up, then run baton team init in it.`
      throw new BatonError('refused', message)
    }
    if (userName) await writeConfigValue(git, 'user.name', asOneLine(userName))
    await introduce(git, branch)
    const config = { mode: 'local', org_name: name, features: { public_relay: true } }
    writeFileSync(path.join(partial, CONFIG_FILE), `${JSON.stringify(config, null, 2)}\n`)
    const root = freePath(path.join(teams, slugOf(name)), existsSync)
    renameOnceReleased(partial, root)
    return root
  } finally {
    rmSync(partial, { recursive: true, force: true })
  }
}
