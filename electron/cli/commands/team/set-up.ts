import path from 'node:path'
import { Argument, type Command } from 'commander'
import { BatonError } from '../../../../shared/errors'
import { type Consent, ConsentKind, type TeamDetail } from '../../../../shared/models/team'
import { colours } from '../../output/colours'
import { oneLine, tell } from '../../output/streams'
import { actOnCore, type Run } from '../../run'
import { actInTeam, indented } from './run'

const kinds = (): Argument =>
  new Argument('<kind...>', 'what Baton may do').choices(ConsentKind.options)

export function defineSetUp(team: Command): void {
  const init = team
    .command('init')
    .description('create or join a team')
    .argument('[remote|dir]', 'a git remote, which may be empty, or an Egregore workspace', '.')
    .option('--name <name>', "your name in a remote's team, if not git's user.name")
    .option('--yes', 'push your file in people/, so that teammates can address you')
  actOnCore(init, async (run, source: string, { name, yes }: { name?: string; yes?: true }) => {
    const given = init.optsWithGlobals<{ workspace?: string }>().workspace
    const joining = {
      source: source === '.' ? path.resolve(given ?? '.') : source,
      userName: name,
    }
    const { workspace } = await run.call('team.join', joining)
    if (yes && (await run.call('team.get', { workspace })).isUnannounced) {
      ;(await run.call('team.sync', { workspace, mayPush: true })).problems.forEach(tell)
    }
    await answerWith(run, await run.call('team.get', { workspace }))
  })

  const status = team.command('status').description('show the team, and what may go where')
  actInTeam(status, async (run, { workspace }) =>
    answerWith(run, await run.call('team.get', { workspace })),
  )

  const allow = team
    .command('allow')
    .description('let Baton fetch, push or use a service for this team')
    .addArgument(kinds())
    .option('--yes', 'agree. Without this, only show what would go where')
  actInTeam(allow, async (run, { workspace }, chosen: ConsentKind[], { yes }: { yes?: true }) => {
    const asked = only(chosen, await run.call('team.get', { workspace }))
    const blocked = asked.find(({ obstacle }) => obstacle !== null)
    if (blocked)
      throw new BatonError('refused', `Cannot allow ${blocked.kind}. ${blocked.obstacle ?? ''}`)
    if (yes) return changeConsents(run, workspace, asked)
    await run.answer(asked, () => [...asked.flatMap(consentLines), 'Add --yes to agree.'])
  })

  const deny = team.command('deny').description('take back what you allowed').addArgument(kinds())
  actInTeam(deny, (run, { workspace }, chosen: ConsentKind[]) =>
    changeConsents(
      run,
      workspace,
      chosen.map((kind) => ({ kind, destination: null })),
    ),
  )

  const server = team
    .command('server')
    .description("set the server for notifications and pages, or for the team's Telegram bot")
    .addArgument(new Argument('<which>', 'the server to set').choices(['relay', 'bot']))
    .argument('[url]', 'its address. Without one, it is unset')
  actInTeam(server, async (run, { workspace }, which: string, url: string | undefined) => {
    const servers = { [which === 'relay' ? 'relayUrl' : 'botApiUrl']: url ?? null }
    await answerWith(run, await run.call('team.setServers', { workspace, servers }))
  })

  const leave = team
    .command('leave')
    .description('stop following the team, and withdraw every consent')
  actInTeam(leave, async (run, { workspace }) => {
    await run.answer(await run.call('team.leave', { workspace }), () => [
      oneLine(`Left the team. Its files stay in ${run.tilde(workspace)}`),
    ])
  })
}

const only = (chosen: readonly ConsentKind[], { consents }: TeamDetail): Consent[] =>
  consents.filter(({ kind }) => chosen.includes(kind))

async function changeConsents(
  run: Run,
  workspace: string,
  changes: readonly Pick<Consent, 'kind' | 'destination'>[],
): Promise<void> {
  const changed: Consent[] = []
  for (const { kind, destination } of changes) {
    changed.push(...only([kind], await run.call('team.consent', { workspace, kind, destination })))
  }
  await run.answer(changed, () => changed.flatMap(consentLines))
}

function consentLines({ kind, state, effect, destination, obstacle }: Consent): string[] {
  const paint = { on: colours.green, off: colours.dim, lapsed: colours.yellow }[state]
  const details = destination === null ? [obstacle ?? ''] : [effect, `Where: ${destination}`]
  return [`${colours.bold(kind)}: ${paint(state)}`, ...indented(details)]
}

function answerWith(run: Run, team: TeamDetail): Promise<void> {
  const { name, mode, me, people, workspace, isUnannounced, namesakeNote } = team
  const facts = [
    `${name}${mode === 'local' ? '' : ', connected to a gateway'}: ${run.tilde(workspace)}`,
    `You are ${me.name} (${me.handle}). People: ${people.map((one) => one.name).join(', ') || 'none yet'}`,
    ...(namesakeNote ? [namesakeNote] : []),
    ...(isUnannounced
      ? ['Teammates can address you once you have pushed: run baton team init again with --yes.']
      : []),
  ]
  const missing = team.consents.filter(
    ({ obstacle, state }) => obstacle !== null && state === 'off',
  )
  const offered = team.consents.filter((consent) => !missing.includes(consent))
  const names = missing.map(({ kind }) => kind).join(', ')
  return run.answer(team, () => [
    ...facts.map(oneLine),
    '',
    ...offered.flatMap(consentLines),
    ...(names ? [`Not set up: ${names}. baton team allow KIND says what each needs.`] : []),
    '',
    'Turn one on: baton team allow KIND --yes',
  ])
}
