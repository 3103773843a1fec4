import { create } from 'zustand'
import type { HandoffId, SessionId } from '../../shared/models/basics'
import type { Anchor } from '../../shared/models/conversation'
import type { Commit } from '../../shared/models/timeline'
import { leapTo } from './reading'

export type Page =
  | 'now'
  | 'activity'
  | 'search'
  | 'recovery'
  | 'reboot'
  | 'new-handoff'
  | 'inbox'
  | 'send'
  | 'settings'
  | 'doctor'
  | 'warnings'

export type Selection =
  /** A session stands on each day that it worked. `anchor` is where that day begins. */
  | { kind: 'session'; id: SessionId; day?: { at: string; anchor: Anchor | null } }
  | { kind: 'handoff'; id: HandoffId }
  | { kind: 'commits'; project: string; commits: Commit[] }

/** The line of a handoff to open at, and the words to mark there. */
export interface Match {
  terms: string[]
  line: number | null
}

/** A moment that the timeline should bring into view: the selected entry at it, or its day. */
export interface Jump {
  to: 'selection' | 'day'
  at: string
}

export interface Navigation {
  page: Page
  /** Null shows all projects. */
  project: string | null
  selection: Selection | null
  /** The timeline picks an entry once it has loaded. Until then the old one stays on screen. */
  needsSelection: boolean
  /** Null is the detail pane's first tab. */
  tab: string | null
  match: Match | null
  /** What the results page lists. */
  query: string
  /** Null is the newest entry. */
  jump: Jump | null
  /** Counts requests to go somewhere, so that going to the same place again scrolls again. */
  visit: number
}

const START: Navigation = {
  page: 'now',
  project: null,
  selection: null,
  needsSelection: true,
  tab: null,
  match: null,
  query: '',
  jump: null,
  visit: 0,
}

export const useNavigation = create<Navigation>()(() => START)
const set = useNavigation.setState

const hasDetail = (page: Page): boolean => ['activity', 'search', 'recovery'].includes(page)

/** The entry that the detail pane shows. Null while another page is up. */
export const useSelection = (): Selection | null =>
  useNavigation(({ page, selection }) => (hasDetail(page) ? selection : null))

/** The match to open at. Null for the entry that stays on screen while the selected one loads. */
export const useMatch = (id: HandoffId): Match | null =>
  useNavigation(({ selection, match }) =>
    selection?.kind === 'handoff' && selection.id === id ? match : null,
  )

export const selectedSession = ({ selection }: Navigation): SessionId | null =>
  selection?.kind === 'session' ? selection.id : null

export const resetNavigation = (): void => set(START)
export const showPage = (page: Page): void => set({ page })
export const showTab = (tab: string): void =>
  set(({ page }) => ({ page: hasDetail(page) ? page : 'activity', tab }))

export function showProject(project: string | null): void {
  set(({ visit }) => ({
    page: 'activity',
    project,
    needsSelection: true,
    jump: null,
    visit: visit + 1,
  }))
}

export function select(selection: Selection | null): void {
  if (selection?.kind === 'session' && selection.day?.anchor)
    leapTo(selection.id, selection.day.anchor)
  set((state) => ({
    selection,
    needsSelection: selection === null,
    // The tab stays for the same kind of entry, unless a search chose it.
    tab: state.match === null && state.selection?.kind === selection?.kind ? state.tab : null,
    match: null,
  }))
}

export function jumpTo(jump: Jump | null): void {
  set(({ visit }) => ({ page: 'activity', jump, needsSelection: true, visit: visit + 1 }))
}

export function showSourceLine(line: number): void {
  set({ tab: 'source', match: { terms: [], line } })
}

/** Moves to an item of the selected session. */
export function showInConversation(anchor: Anchor): void {
  const id = selectedSession(useNavigation.getState())
  if (id) leapTo(id, anchor)
  showConversation()
}

/** Changes nothing where it is shown already, as a session's first tab. */
export function showConversation(): void {
  const { page, tab } = useNavigation.getState()
  if (tab !== null || page === 'recovery') showTab('conversation')
}

export function showResults(query: string): void {
  set(({ visit }) => ({ page: 'search', query, needsSelection: true, visit: visit + 1 }))
}

export const editQuery = (query: string): void => set({ query, needsSelection: true })

export function selectResult(selection: Selection, tab: string | null, match: Match | null): void {
  set({ selection, needsSelection: false, tab, match })
}

/** Gives a session the whole window. Null leaves it to the page to pick one that needs recovery. */
export function showRecovery(id: SessionId | null): void {
  const selection: Selection | null = id && { kind: 'session', id }
  set(({ visit }) => ({
    ...START,
    page: 'recovery',
    selection,
    needsSelection: id === null,
    visit: visit + 1,
  }))
}

/** Selects an entry from outside the timeline, which follows. */
export function reveal(
  selection: Selection,
  place: { project: string | null; at: string | null },
  opening: { tab: string | null; match: Match | null } = { tab: null, match: null },
): void {
  set(({ project, visit }) => ({
    ...opening,
    page: 'activity',
    project: project === null ? null : place.project,
    selection,
    needsSelection: false,
    jump: place.at === null ? null : { to: 'selection', at: place.at },
    visit: visit + 1,
  }))
}
