import type { SessionId } from './models/basics'
import type { Progress } from './models/status'

export type Subject =
  | 'sessions'
  | 'handoffs'
  | 'projects'
  | 'commits'
  | 'settings'
  | 'status'
  | 'team'

export type CoreEvent =
  | { type: 'changed'; subjects: Subject[] }
  /** Null when the work is over. */
  | { type: 'progress'; progress: Progress | null }
  /** A session ended while Baton watched, and needs recovery. Sent once, and never for history. */
  | {
      type: 'died'
      sessionId: SessionId
      project: string | null
      title: string | null
      label: string
    }
  /** Sent once after a restart of the computer. `reboot.sessions` lists them. */
  | { type: 'rebooted'; sessionCount: number }
  /** A running session's context reached the trigger. Sent only with `notifyAtCheckpoint` on. */
  | {
      type: 'checkpoint'
      sessionId: SessionId
      project: string | null
      contextTokens: number | null
    }

/** Where the tray or a menu sends the window. */
export type Destination =
  | { view: 'project'; path: string }
  | { view: 'search' }
  | { view: 'settings' }
  | { view: 'warnings' }
  | { view: 'inbox' }
  | { view: 'reboot' }
  /** A session's composer, else the first that needs recovery. `notice` is shown as a confirmation. */
  | { view: 'recovery'; session: SessionId | null; notice?: string }

export type HostEvent =
  | { type: 'navigate'; to: Destination }
  /** The service went away or came back. After it comes back, fetch everything again. */
  | { type: 'connection'; isConnected: boolean }
  /** Another home is being shown: forget what was selected. */
  | { type: 'reset' }
  /** Desktop only: a page cannot learn the path of a dropped file by itself. */
  | { type: 'files-dropped'; paths: string[] }

export type BatonEvent = CoreEvent | HostEvent
