import * as tanstack from '@tanstack/react-query'
import { coalesce } from '../../shared/coalesce'
import type { CallName, Input, Output } from '../../shared/contract'
import { type Failure, toOutcome } from '../../shared/errors'
import type { Subject } from '../../shared/events'
import { call } from './bridge'

export interface Query<Value> {
  /** While a new input loads, this is still the answer to the one before. */
  data: Value | undefined
  error: Failure | undefined
  /** No answer to the present input has come yet. */
  isLoading: boolean
  retry: () => void
}

/** A read made of one or more calls. Its input must survive JSON. */
export interface Loader<In, Value> {
  name: string
  subjects: readonly Subject[]
  load: (input: In) => Promise<Value>
  /** No change outdates such an answer. */
  holdsStill?: (value: Value) => boolean
}

export const CONTENT: readonly Subject[] = ['sessions', 'handoffs', 'projects', 'commits']

/** What a validation depends on. A busy session must not keep git running. */
export const WORKSPACE: readonly Subject[] = ['handoffs', 'commits']

/** The changes that outdate each read. One that is not listed depends on all content. */
const SUBJECTS: Partial<Record<CallName, readonly Subject[]>> = {
  'host.info': [],
  'host.desktop': ['settings'],
  'doctor.report': ['settings', 'status'],
  'commits.get': [],
  'settings.get': ['settings'],
  'setup.plan': ['settings'],
  'mirror.status': [...CONTENT, 'settings', 'status'],
  'mirror.warnings': [...CONTENT, 'status'],
  'projects.list': [...CONTENT, 'settings'],
  'prompts.resume': [...CONTENT, 'settings'],
  'sessions.get': ['sessions', 'handoffs', 'status'],
  'handoffs.get': ['handoffs'],
  'handoffs.versions': ['handoffs'],
  'handoffs.compare': ['handoffs'],
  'validation.get': WORKSPACE,
  'validation.diff': WORKSPACE,
  'validation.patch': WORKSPACE,
  'recovery.patch': ['commits'],
  // A draft must not change under the user's hands.
  'writing.draft': [],
  'writing.preview': WORKSPACE,
  'writing.offer': WORKSPACE,
  'teams.list': ['team', 'settings'],
  'team.get': ['team'],
  'team.inbox': ['team'],
  'team.received': ['team'],
  'team.planPickUp': ['commits'],
  'team.find': [],
  'team.preview': [],
  'team.sent': ['team'],
  'team.unsent': ['team'],
}

/** Keeps a burst of change events, as during the first scan, from becoming a burst of calls. */
const RELOAD_PAUSE_MS = 120

/** What the cache holds. A failure is an answer too, so that it stays up while it is tried again. */
interface Answer<Value> {
  data?: Value
  error?: Failure
  holdsStill?: boolean
}

// An answer is kept while it is on screen, and only `refresh` outdates it. The service is local,
// so being offline is no reason to wait.
const client = new tanstack.QueryClient({
  defaultOptions: { queries: { staleTime: Infinity, gcTime: 0, networkMode: 'always' } },
})
const cache = client.getQueryCache()
// The default is a timer, which would hold back each step of the first screen.
tanstack.notifyManager.setScheduler((notify) => queueMicrotask(notify))

/** The answer to a call, kept up to date. A null input asks nothing. */
export function useQuery<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
): Query<Output<Name>> {
  return useLoader(callLoader(name), input)
}

export function useLoader<In, Value>(loader: Loader<In, Value>, input: In | null): Query<Value> {
  const options = loaderOptions(loader, input)
  const { data: answer, isPlaceholderData } = tanstack.useQuery(options, client)
  return {
    data: answer?.data,
    error: isPlaceholderData ? undefined : answer?.error,
    isLoading: !answer || isPlaceholderData,
    retry: () => cache.findAll({ queryKey: options.queryKey, exact: true }).forEach(reload),
  }
}

/** Starts a read before anything that needs it is drawn, and keeps it for the life of the page. */
export function keepLoaded<Name extends CallName>(name: Name, input: Input<Name>): void {
  new tanstack.QueryObserver(client, loaderOptions(callLoader(name), input)).subscribe(() => {})
}

/** Replaces what `useQuery` holds for this input with the answer that a write gave. */
export function setAnswer<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  data: Output<Name>,
): void {
  const query = cache.find({ queryKey: [name, input] })
  if (!query) return
  const wasLoading = query.state.fetchStatus === 'fetching'
  // A load under way may have read before the write.
  void query.cancel({ revert: true })
  client.setQueryData(query.queryKey, { data })
  if (wasLoading) reload(query)
}

/** Loads again all that is on screen and depends on one of the subjects; without them, everything. */
export function refresh(changed?: readonly Subject[]): void {
  for (const query of cache.getAll()) {
    const answer = query.state.data as Answer<unknown> | undefined
    const subjects = answer?.holdsStill ? [] : (query.meta?.['subjects'] as Subject[] | undefined)
    if (!changed || subjects?.some((subject) => changed.includes(subject))) reload(query)
  }
}

/** Drops every answer, for when another home is shown. */
export const clearCache = (): void => void client.resetQueries()

function callLoader<Name extends CallName>(name: Name): Loader<Input<Name>, Output<Name>> {
  return { name, subjects: SUBJECTS[name] ?? CONTENT, load: (input) => call(name, input) }
}

function loaderOptions<In, Value>(
  { name, subjects, load, holdsStill }: Loader<In, Value>,
  input: In | null,
): tanstack.UseQueryOptions<Answer<Value>> {
  const queryKey = [name, input]
  if (input === null) return { queryKey, queryFn: tanstack.skipToken, initialData: {} }
  return {
    queryKey,
    meta: { subjects },
    placeholderData: tanstack.keepPreviousData,
    async queryFn({ signal }) {
      const outcome = await toOutcome(() => load(input))
      // Taking the signal makes the library drop a load that nobody waits for any more.
      signal.throwIfAborted()
      if (outcome.ok) return { data: outcome.value, holdsStill: holdsStill?.(outcome.value) }
      // What was read stays on screen while the service restarts.
      const last = client.getQueryData<Answer<Value>>(queryKey)
      const isKept = outcome.error.code === 'unavailable' && last && !last.error
      return isKept ? last : { error: outcome.error }
    },
  }
}

const reloads = new WeakMap<tanstack.Query, () => void>()

/**
 * Loads once more, after any load under way. `invalidateQueries` would miss a change that comes
 * during the first load, and would never finish a later one while changes keep coming.
 */
function reload(query: tanstack.Query): void {
  const load = (): Promise<void> =>
    client.refetchQueries({ queryKey: query.queryKey, exact: true }, { cancelRefetch: false })
  const run =
    reloads.get(query) ??
    coalesce(async () => {
      if (query.state.fetchStatus === 'fetching') await load()
      await load()
    }, RELOAD_PAUSE_MS)
  reloads.set(query, run)
  run()
}
