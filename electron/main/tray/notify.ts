import { Notification } from 'electron'
import { APP_ICON } from '../platform/desktop'
import { asNotificationBody, oneLine } from './plain-text'

const BODY_COLUMNS = 200
const MOST_HELD = 20

/** A notification that has been garbage-collected no longer reports a click or a failure. */
let held: Notification[] = []

let problem: string | null = null

/** Why the last notification was not shown. */
export const notificationProblem = (): string | null => problem

/**
 * The title must be Baton's own words. The body can be text from a file. `onUnshown` is called if
 * the system refuses, as macOS does for an app that is not signed.
 */
export function showNotification(
  title: string,
  text: string,
  onClick?: () => void,
  onUnshown?: () => void,
): void {
  function fail(cause: string): void {
    problem = describeRefusal(cause)
    onUnshown?.()
  }
  if (!Notification.isSupported()) return fail('it has no service for them')
  const body = asNotificationBody(oneLine(text, BODY_COLUMNS))
  const notification = new Notification({ title, body, icon: APP_ICON, silent: true })
  notification.on('show', () => (problem = null))
  notification.on('failed', (_event, cause) => fail(cause))
  if (onClick) notification.on('click', onClick)
  held = [...held, notification].slice(-MOST_HELD)
  notification.show()
}

function describeRefusal(cause: string): string {
  const advice =
    process.platform === 'darwin'
      ? ' macOS shows them only for a signed app that you have allowed.'
      : ''
  return `The system did not show the last one${cause && ` (${cause})`}, so the tray’s menu carries the news.${advice}`
}
