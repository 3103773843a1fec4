import { type Exits, NOBODY, SESSION, sessionRow, SESSIONS } from './owners'

export const sessionExits: Exits<'sessions'> = {
  'sessions.list': SESSIONS,
  'sessions.toRecover': { rows: (session) => (session ? [sessionRow(session)] : []) },
  'sessions.ofCaller': NOBODY,
  'sessions.get': SESSION,
  'sessions.conversation': SESSION,
  'sessions.item': SESSION,
  'sessions.rewound': NOBODY,
  'sessions.export': NOBODY,
  'sessions.exportMarkdown': NOBODY,
  'sessions.restore': NOBODY,
  'sessions.rename': NOBODY,
  'sessions.forget': NOBODY,
}
