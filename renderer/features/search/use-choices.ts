import { useEffect, useEffectEvent, useState } from 'react'
import type { Input } from '../../../shared/contract'
import type { Project } from '../../../shared/models/project'
import type { SearchResult } from '../../../shared/models/search'
import { call } from '../../api/bridge'
import { CONTENT, type Loader, type Query, useLoader, useQuery } from '../../api/use-query'
import { useProgress } from '../../domain/status'
import { useCommands } from '../../stores/commands'
import {
  type Choice,
  commandChoice,
  filterChoice,
  hitChoice,
  moreChoice,
  projectChoice,
} from './choices'
import { FILTERS, filterText, hasAllWords, openFilter, toQuery, type Typed } from './query'

const FIRST_HITS = 20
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
}

export function useChoices(typed: Typed, type: (text: string) => void): Choices {
  const commands = useCommands()
  const projects = useQuery('projects.list', {}).data ?? []
  const query = toQuery(typed)
  const [grown, setGrown] = useState({ query, limit: FIRST_HITS })
  const limit = grown.query === query ? grown.limit : FIRST_HITS

  const completions = completeFilter(typed.text, projects, type)
  const isCommand = query.startsWith('>')
  const isSearch = query !== '' && !isCommand && completions.length === 0
  const search = useSearch(isSearch ? { query, limit } : null)
  const commandsWith = (text: string): Choice[] =>
    commands.filter(({ title }) => hasAllWords(title, text)).map(commandChoice)

  function list(): Choice[] {
    if (isCommand) return commandsWith(query.slice(1))
    if (completions.length > 0) return completions
    if (query === '') {
      return [
        ...projects.slice(0, MAX_SUGGESTIONS).map(projectChoice),
        ...Object.entries(FILTERS).map(([name, note]) =>
          filterChoice(`${name}:`, note, () => type(`${name}:`)),
        ),
      ]
    }
    const named = projects.filter(({ name }) => name.toLowerCase().startsWith(query.toLowerCase()))
    const hits = (search.data?.hits ?? []).map((hit) => hitChoice(hit, typed.text))
    const groups = [...new Set(hits.map(({ group }) => group))]
    return [
      ...named.slice(0, MAX_SUGGESTIONS).map(projectChoice),
      ...groups.flatMap((group) => hits.filter((hit) => hit.group === group)),
      ...(search.data?.hasMore ? [moreChoice(() => setGrown({ query, limit: limit * 3 }))] : []),
      ...commandsWith(query).slice(0, MAX_SUGGESTIONS),
    ]
  }

  return { choices: list(), search }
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

const SEARCH: Loader<Input<'search.query'>, SearchResult> = {
  name: 'search.query',
  subjects: CONTENT,
  load: (input) => call('search.query', input),
  // Results must not be reordered while the user picks one.
  holdsStill: ({ hits }) => hits.length > 0,
}

/** Asks again while nothing is found, and once when indexing ends. */
function useSearch(input: Input<'search.query'> | null): Query<SearchResult> {
  const search = useLoader(SEARCH, input)
  const isIndexing = useProgress()?.stage === 'indexing'
  const askAgain = useEffectEvent(search.retry)
  useEffect(() => {
    if (isIndexing) return () => askAgain()
  }, [isIndexing])
  return search
}
