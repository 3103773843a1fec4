import { Notification } from 'electron'
import { APP_ICON } from '../platform/desktop'
import { asNotificationBody, oneLine } from './plain-text'

const BODY_COLUMNS = 200
const MOST_HELD = 20

/** A notification that has been garbage-collected no longer answers a click. */
let held: Notification[] = []

/** The title must be Baton's own words. The body can be text from a file. */
export function showNotification(title: string, text: string, onClick?: () => void): void {
  if (!Notification.isSupported()) return
  const body = asNotificationBody(oneLine(text, BODY_COLUMNS))
  const notification = new Notification({ title, body, icon: APP_ICON, silent: true })
  if (onClick) {
    notification.on('click', onClick)
    held = [...held, notification].slice(-MOST_HELD)
  }
  notification.show()
}
