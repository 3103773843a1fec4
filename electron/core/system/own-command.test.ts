import { expect, test } from 'vitest'
import { ownCommand, refuseUnlessLasting } from './own-command'

test('the app starts its own binary as Node', () => {
  const command = ownCommand({ execPath: '/opt/Baton/baton', isElectron: true, env: {} })
  expect(command.program).toBe('/opt/Baton/baton')
  expect(command.variables).toEqual({ ELECTRON_RUN_AS_NODE: '1' })
  expect(() => refuseUnlessLasting(command)).not.toThrow()
})

test('a binary in a passing mount is not written down', () => {
  const command = ownCommand({ execPath: '/tmp/.mount_Baton1/baton', isElectron: true, env: {} })
  expect(() => refuseUnlessLasting(command)).toThrow('temporary place')
})
