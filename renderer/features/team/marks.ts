import type { Checkout, TriageStatus } from '../../../shared/models/team-inbox'
import type { Sent } from '../../../shared/models/team-sending'
import type { Mark } from '../../domain/entries'

type Worded = Mark & { word: string }

export const TRIAGE_MARKS: Record<TriageStatus, Worded> = {
  pending: { shape: 'dot', tone: 'accent', word: 'New' },
  read: { shape: 'half', tone: 'warn', word: 'Still open' },
  done: { shape: 'ring', tone: 'dim', word: 'Done' },
}

export const REPLY_MARKS: Record<TriageStatus, Mark> = {
  pending: { shape: 'back', tone: 'warn' },
  read: { shape: 'half', tone: 'warn' },
  done: { shape: 'check', tone: 'ok' },
}

export const NO_REPLY_MARK: Mark = { shape: 'dashed-ring', tone: 'dim' }

export const SENT_MARKS: Record<Sent['state'], Worded> = {
  sending: { shape: 'dashed-ring', tone: 'dim', word: 'Sending…' },
  unsent: { shape: 'triangle', tone: 'warn', word: 'Unsent' },
  dismissed: { shape: 'cross', tone: 'dim', word: 'Dismissed' },
  sent: { shape: 'check', tone: 'ok', word: 'Sent' },
}

export const CHECKOUT_MARKS: Record<Checkout['state'], Mark> = {
  planned: { shape: 'dashed-ring', tone: 'dim' },
  'on-branch': { shape: 'check', tone: 'ok' },
  'on-base': { shape: 'half', tone: 'warn' },
  untouched: { shape: 'cross', tone: 'bad' },
}
