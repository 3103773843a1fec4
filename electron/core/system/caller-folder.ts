import { AsyncLocalStorage } from 'node:async_hooks'

const folders = new AsyncLocalStorage<string>()

/** For work that is done on behalf of a command in another process. */
export const inCallerFolder = <Result>(folder: string, work: () => Result): Result =>
  folders.run(folder, work)

/** Where a relative path that the user typed starts. */
export const callerFolder = (): string => folders.getStore() ?? '.'
