import type { Project } from '../../../shared/models/project'
import type { SearchResult } from '../../../shared/models/search'
import { type Query, useQuery } from '../../api/use-query'
import { useCommands } from '../../stores/commands'
import { showResults } from '../../stores/navigation'
import {
  type Choice,
  commandChoice,
  filterChoice,
  hitChoice,
  recentChoice,
  clearRecentChoice,
  projectChoice,
} from './choices'
import {
  FILTERS,
  filterText,
  hasAllWords,
  openFilter,
  toQuery,
  type Typed,
  withText,
  NOTHING_TYPED,
} from './query'
import { clearRecentSearches, rememberSearch } from './recent'
import { useSearch } from './use-search'

const MAX_HITS = 20
const RECENT_ABOVE_RESULTS = 3
const MAX_SUGGESTIONS = 5
const KINDS = [
  'handoff',
  'session',
  'prompt',
  'reply',
  'plan',
  'thinking',
  'command',
  'tool',
  'output',
  'error',
]

export interface Choices {
  /** In the order shown: by group, and the group with the best choice first. */
  choices: Choice[]
  search: Query<SearchResult>
  /** Opens the results page. Null while nothing is searched for. */
  showAll: (() => void) | null
}

/** `isLastSearch` holds until the user changes what the palette opened with. */
export function useChoices(
  typed: Typed,
  change: (typed: Typed) => void,
  isLastSearch: boolean,
): Choices {
  const type = (text: string): void => change(withText(typed, text))
  const commands = useCommands()
  const projects = useQuery('projects.list', {}).data ?? []
  const query = toQuery(typed)
  const recent = useQuery('search.recent', {}).data ?? []
  const searchAgain = (each: string): Choice =>
    recentChoice(each, () => change(withText(NOTHING_TYPED, each)))

  const completions = completeFilter(typed.text, projects, type)
  const isCommand = query.startsWith('>')
  const isSearch = query !== '' && !isCommand && completions.length === 0
  const search = useSearch(isSearch ? { query, limit: MAX_HITS } : null)
  const commandsWith = (text: string): Choice[] =>
    commands.filter(({ title }) => hasAllWords(title, text)).map(commandChoice)

  function list(): Choice[] {
    if (isCommand) return commandsWith(query.slice(1))
    if (completions.length > 0) return completions
    if (query === '') {
      return [
        ...recent.map(searchAgain),
        ...(recent.length > 0 ? [clearRecentChoice(clearRecentSearches)] : []),
        ...projects.slice(0, MAX_SUGGESTIONS).map(projectChoice),
        ...Object.entries(FILTERS).map(([name, note]) =>
          filterChoice(`${name}:`, note, () => type(`${name}:`)),
        ),
      ]
    }
    const named = projects.filter(({ name }) => name.toLowerCase().startsWith(query.toLowerCase()))
    const hits = (search.data?.hits ?? []).map((hit) => hitChoice(hit, query))
    const groups = [...new Set(hits.map(({ group }) => group))]
    const earlier = isLastSearch ? recent.filter((each) => each !== query) : []
    return [
      ...earlier.slice(0, RECENT_ABOVE_RESULTS).map(searchAgain),
      ...named.slice(0, MAX_SUGGESTIONS).map(projectChoice),
      ...groups.flatMap((group) => hits.filter((hit) => hit.group === group)),
      ...commandsWith(query).slice(0, MAX_SUGGESTIONS),
    ]
  }

  function showAll(): void {
    rememberSearch(query, search.data?.hits[0])
    showResults(query)
  }

  return { choices: list(), search, showAll: isSearch ? showAll : null }
}

/** The values that the filter being typed can take, where they are known. */
function completeFilter(text: string, projects: Project[], type: (text: string) => void): Choice[] {
  const open = openFilter(text)
  if (open?.name !== 'project' && open?.name !== 'kind') return []
  const { name, start } = open
  const values = name === 'kind' ? KINDS : projects.map((project) => project.name)
  return [...new Set(values)]
    .filter((value) => hasAllWords(value, open.value) && !values.includes(open.value))
    .map((value) => filterText(name, value))
    .map((filter) => filterChoice(filter, null, () => type(`${text.slice(0, start)}${filter} `)))
}
