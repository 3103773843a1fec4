import { expect, test } from 'vitest'
import { makeAddress } from './address'

test('the address is a named pipe on Windows', () => {
  expect(makeAddress('C:\\Baton\\services', '7-ab', 'win32')).toBe('\\\\.\\pipe\\baton-7-ab')
})

test.skipIf(process.platform === 'win32')("on macOS it fits in Baton's usual folder", () => {
  const folder = '/Users/firstname.lastname/Library/Application Support/Baton/services'

  expect(makeAddress(folder, '99999-0a1b2c3d', 'darwin')).toBe(`${folder}/99999-0a1b2c3d.sock`)
})
