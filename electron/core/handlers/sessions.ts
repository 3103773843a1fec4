import { findSession } from '../db/sessions'
import { renameSession } from '../ingest/transcripts/titles'
import { absolutePath, locateGiven, projectAt } from '../projects/given-paths'
import { callersSession, sessionToRecover } from '../sessions/choose'
import { conversationItem, conversationPage } from '../sessions/conversation'
import { forgetSessionById, sessionDetail } from '../sessions/detail'
import { exportSession, restoreSession } from '../sessions/export'
import { rewoundStretches } from '../sessions/rewound'
import { describeSessions, toSession } from '../sessions/view'
import type { SomeHandlers } from './handler'

export const handlers = {
  'sessions.list': describeSessions,
  'sessions.get': sessionDetail,
  async 'sessions.toRecover'(context, { folder, except }) {
    const row = await sessionToRecover(context, locateGiven(context, folder), except)
    return row && toSession(context, row)
  },
  'sessions.ofCaller': (context, { folder, id }) =>
    callersSession(context, projectAt(context, folder), id),
  'sessions.conversation': conversationPage,
  'sessions.item': (context, { id, anchor }) => conversationItem(context, id, anchor),
  'sessions.export': (context, { id, folder, generation }) =>
    exportSession(
      context,
      findSession(context.mirror, id),
      absolutePath(context, folder),
      generation,
    ),
  async 'sessions.exportMarkdown'(context, { id, folder }) {
    // The Markdown parser is too large to load with every list of sessions.
    const { exportMarkdown } = await import('../sessions/export-markdown')
    return exportMarkdown(context, findSession(context.mirror, id), absolutePath(context, folder))
  },
  'sessions.rewound': (context, { id }) =>
    rewoundStretches(context, findSession(context.mirror, id)),
  'sessions.restore': (context, { id }) => restoreSession(context, findSession(context.mirror, id)),
  'sessions.rename': (context, { id, title }) =>
    renameSession(context, findSession(context.mirror, id), title ?? ''),
  'sessions.forget': forgetSessionById,
} satisfies SomeHandlers
