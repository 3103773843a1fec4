import { useCallback, useMemo, useState, useSyncExternalStore } from 'react'
import type { CallName, Input, Output } from '../../shared/contract'
import type { Failure } from '../../shared/errors'
import type { Subject } from '../../shared/events'
import { call } from './bridge'
import { put, reload, retain, snapshotOf, type Source } from './cache'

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
  'projects.now': [...CONTENT, 'settings'],
  'prompts.resume': [...CONTENT, 'settings'],
  'sessions.get': ['sessions', 'handoffs', 'status'],
  'history.outline': ['sessions', 'commits'],
  'history.why': ['commits'],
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
  'team.sync': [],
  'team.preview': [],
  'team.sent': ['team'],
  'team.listSent': ['team'],
  'team.unsent': ['team'],
}

/** The answer to a call, kept up to date. A null input asks nothing. */
export function useQuery<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
): Query<Output<Name>> {
  const loader = useMemo(() => loaderOf(name), [name])
  return useLoader(loader, input)
}

function loaderOf<Name extends CallName>(name: Name): Loader<Input<Name>, Output<Name>> {
  return { name, subjects: SUBJECTS[name] ?? CONTENT, load: (input) => call(name, input) }
}

/** Starts a read before anything that needs it is drawn, and keeps it until that is taken back. */
export function keepLoaded<Name extends CallName>(name: Name, input: Input<Name>): () => void {
  return retain(
    keyOf(name, JSON.stringify(input)),
    sourceOf(loaderOf(name), input),
    () => undefined,
  )
}

function sourceOf<In, Value>({ subjects, load, holdsStill }: Loader<In, Value>, input: In): Source {
  return {
    load: () => load(input),
    subjectsOf: (data) => (data !== undefined && holdsStill?.(data as Value) ? [] : subjects),
  }
}

/** Replaces what `useQuery` holds for this input. */
export function setAnswer<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  answer: Output<Name>,
): void {
  put(keyOf(name, JSON.stringify(input)), answer)
}

const keyOf = (name: string, json: string | null): string => `${name} ${json ?? ''}`

export function useLoader<In, Value>(loader: Loader<In, Value>, input: In | null): Query<Value> {
  const json = input === null ? null : JSON.stringify(input)
  const key = keyOf(loader.name, json)
  const listen = useCallback(
    (listener: () => void) => {
      if (json === null) return () => undefined
      return retain(key, sourceOf(loader, JSON.parse(json) as In), listener)
    },
    [loader, key, json],
  )
  const { data, error } = useSyncExternalStore(listen, () => snapshotOf(key))
  const isLoading = json !== null && data === undefined && !error

  const [settled, setSettled] = useState(data)
  if (!isLoading && settled !== data) setSettled(data)

  return {
    data: (isLoading ? settled : data) as Value | undefined,
    error,
    isLoading,
    retry: () => reload(key),
  }
}
