// Back, forward and reload, on the browser's own history. An entry there holds only its number,
// and session storage the place, since browsers limit how often an entry may be rewritten.
import { create } from 'zustand'
import { type Navigation, resetNavigation, selectedSession, useNavigation } from './navigation'
import { type PaletteState, resetPalette, usePalette } from './palette'
import { type Reading, resetReadings, restoreReading, useReadings } from './reading'
import { resetTeamState, type TeamState, useTeamState } from './team'

interface Entry {
  index: number
  /** What lies before it is not Baton's. */
  isFirst: boolean
}

/** All that Back brings back. */
interface Place {
  navigation: Navigation
  team: TeamState
  reading: Reading | undefined
  /** The list from which the user went on, if it was a search. */
  palette: PaletteState | null
}

/** More than a browser keeps entries, so a slot is free by the time it is used again. */
const SLOTS = 128
const LAST_INDEX = 'last place'

export const useHistory = create(() => ({ canGoBack: false, canGoForward: false }))

const slot = ({ index }: Entry): string => `place ${index % SLOTS}`
const lastIndex = (): number => Number(sessionStorage.getItem(LAST_INDEX))
const currentEntry = (): Entry => history.state as Entry

let recorded: Place
let isRecordDue = false
/** A run of arrow keys through a list is one step. */
let arrowRun: 'none' | 'begun' | 'recorded' = 'none'

/** Keeps the browser's history in step with the stores, for as long as the page lives. */
export function followHistory(): void {
  if (history.state === null) startTrail()
  else restore()
  for (const store of [useNavigation, useTeamState, useReadings, usePalette]) {
    store.subscribe(recordSoon)
  }
  window.addEventListener('popstate', restore)
  window.addEventListener('pointerdown', () => (arrowRun = 'none'), true)
  window.addEventListener('keydown', noteKey, true)
}

/** Goes to the start with no way back, for when another home is shown. */
export function resetHistory(): void {
  resetNavigation()
  resetTeamState()
  forgetHistory()
}

/** Drops the way back, with every search and reading place: they may quote what was forgotten. */
export function forgetHistory(): void {
  const last = lastIndex()
  sessionStorage.clear()
  sessionStorage.setItem(LAST_INDEX, String(last))
  resetPalette()
  resetReadings()
  useNavigation.setState({ query: '', match: null })
  startTrail()
}

function noteKey({ key, altKey }: KeyboardEvent): void {
  if (altKey || !key.startsWith('Arrow')) arrowRun = 'none'
  else if (arrowRun === 'none') arrowRun = 'begun'
}

function startTrail(): void {
  history.replaceState({ index: lastIndex() + 1, isFirst: true } satisfies Entry, '')
  sessionStorage.setItem(LAST_INDEX, String(currentEntry().index))
  save(currentPlace())
}

function currentPlace(): Place {
  const navigation = useNavigation.getState()
  const session = selectedSession(navigation)
  const palette = usePalette.getState()
  return {
    navigation,
    team: useTeamState.getState(),
    reading: session ? useReadings.getState()[session] : undefined,
    palette: palette.isOpen && !palette.isForCommands && palette.query !== '' ? palette : null,
  }
}

function save(place: Place): void {
  const entry = currentEntry()
  recorded = place
  // Session storage can reach the disk, where a forgotten session's text must not stay.
  const json = JSON.stringify(place, (key, value: unknown) =>
    key === 'snippet' ? undefined : value,
  )
  sessionStorage.setItem(slot(entry), json)
  useHistory.setState({ canGoBack: !entry.isFirst, canGoForward: entry.index < lastIndex() })
}

/** One action can change several stores, and is still one step. */
function recordSoon(): void {
  if (isRecordDue) return
  isRecordDue = true
  queueMicrotask(() => {
    isRecordDue = false
    const place = currentPlace()
    if (isStep(recorded, place) && arrowRun !== 'recorded') {
      history.pushState({ index: currentEntry().index + 1, isFirst: false } satisfies Entry, '')
      sessionStorage.setItem(LAST_INDEX, String(currentEntry().index))
      if (arrowRun === 'begun') arrowRun = 'recorded'
    }
    save(place)
  })
}

/** Whether the user went somewhere else. Scrolling is no step, nor is a list picking its first. */
function isStep(from: Place, to: Place): boolean {
  const differ = (parts: (place: Place) => unknown[]): boolean =>
    JSON.stringify(parts(from)) !== JSON.stringify(parts(to))
  if (differ(({ navigation: { page, project, jump } }) => [page, project, jump])) return true
  if (from.navigation.needsSelection) return false
  return differ(({ navigation: { selection, tab, match, visit }, reading }) => [
    selection,
    tab,
    match,
    visit,
    reading?.leaps ?? 0,
  ])
}

function restore(): void {
  arrowRun = 'none'
  const saved = history.state === null ? null : sessionStorage.getItem(slot(currentEntry()))
  if (saved === null) return resetHistory()
  const { navigation, team, reading, palette } = JSON.parse(saved) as Place
  const session = selectedSession(navigation)
  if (session) restoreReading(session, reading)
  useTeamState.setState(team)
  useNavigation.setState((before) => {
    // A new visit scrolls the timeline, which a step between tabs must not.
    const list = ({ page, project, selection, jump }: Navigation): string =>
      JSON.stringify([page, project, selection, jump])
    return { ...navigation, visit: before.visit + (list(before) === list(navigation) ? 0 : 1) }
  })
  usePalette.setState(palette ?? { isOpen: false })
  save(currentPlace())
}
