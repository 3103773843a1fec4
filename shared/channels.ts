/** The IPC channels between the preload and the main process. */
export const CHANNELS = {
  call: 'baton:call',
  event: 'baton:event',
  /** The page has its first listener, so events that were held back can be sent. */
  listening: 'baton:listening',
} as const
