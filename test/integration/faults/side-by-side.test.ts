import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { batonJson, runBaton, startServe } from '../../support/baton'
import { openCore } from '../../support/core'
import { writeFiles } from '../../support/folders'
import { connectMcp } from '../../support/mcp'
import { mirrorContent } from '../../support/mirror-content'

const ROUNDS = 3
const COMMANDS = [['scan'], ['sessions'], ['search', 'alpaca']]

test('a server, three commands and two MCP servers on a growing home: no lock errors, no duplicates', async () => {
  const { home, places, session } = openCore()
  const sessions = [session()]
  let turns = 0
  function grow() {
    if (++turns % 10 === 0 && sessions.length < 12) sessions.push(session())
    const one = sessions[turns % sessions.length]
    one.prompt(`alpaca ${turns}`).bash('ls', `file ${turns}\n`).reply('Listed.').endTurn().flush()
  }
  grow()
  writeFiles(home, { 'code/shop/HANDOFF.md': '# Handoff\n\n## Next steps\n- Feed the alpaca\n' })
  const growing = setInterval(grow, 100)
  onTestFinished(() => clearInterval(growing))

  const serving = startServe(home)
  onTestFinished(async () => void (await (await serving).stop()))
  async function repeat(work: () => Promise<void>) {
    for (let round = 0; round < ROUNDS; round++) await work()
  }
  async function useMcp() {
    const { call } = await connectMcp(home, home)
    await repeat(async () => {
      const answer = await call('search', { query: 'alpaca', limit: 100 })
      expect(answer.error).toBeUndefined()
      const ids = answer.items.map(({ id }) => id)
      expect(ids).toEqual([...new Set(ids)])
    })
  }
  const useCommand = (args: string[]) =>
    repeat(async () => {
      const { code, stderr } = await runBaton(home, args)
      expect(code, stderr).toBe(0)
      expect(stderr).not.toMatch(/locked|busy|not up to date/i)
    })
  await Promise.all([serving, ...COMMANDS.map(useCommand), useMcp(), useMcp()])
  clearInterval(growing)

  const written = sessions.filter((one) => existsSync(one.path))
  const counts = { sessions: written.length, handoffs: 1, warnings: [] }
  expect(await batonJson(home, ['scan'])).toMatchObject(counts)
  expect((await (await serving).stop()).stderr).not.toMatch(/locked|busy/i)
  const logs = existsSync(places.logDir) ? readdirSync(places.logDir) : []
  const logged = logs.map((name) => readFileSync(path.join(places.logDir, name), 'utf8'))
  expect(logged.join('')).not.toContain('[error]')

  const shared = mirrorContent(places.mirrorPath)
  expect(shared.messages).toHaveLength(4 * turns)
  await batonJson(home, ['scan', '--rebuild'])
  expect(shared).toEqual(mirrorContent(places.mirrorPath))
})
