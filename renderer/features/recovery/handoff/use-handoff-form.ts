import { useState } from 'react'
import type { WriteRequest } from '../../../../shared/contract/writing'
import { BatonError } from '../../../../shared/errors'
import {
  type HandoffDraft,
  type Prefill,
  type Preview,
  type Saved,
  type WritableDialect,
  WriteOptions,
} from '../../../../shared/models/writing'
import { call } from '../../../api/bridge'
import { type Query, useQuery } from '../../../api/use-query'
import { allSaved, saveSoon } from '../../../domain/saving'
import { toggled } from '../../../ui/TickRow'
import { useRested } from '../../../ui/use-rested'

const PREVIEW_REST_MS = 250

export interface HandoffForm {
  request: WriteRequest
  isEdited: boolean
  edit: (change: Partial<HandoffDraft>) => void
  choose: (change: Partial<WriteOptions>) => void
  setDialect: (dialect: WritableDialect) => void
  preview: Query<Preview>
  /** The preview does not show the latest changes yet. */
  isBehind: boolean
  /** Someone else has written the file since the preview first showed it. */
  hasFileChanged: boolean
  acceptFile: () => void
  /** The questions that the user has said yes to. */
  agreed: string[]
  agree: (question: string, isAgreed: boolean) => void
  save: () => Promise<Saved>
}

/** A handoff on its way to a file. Edits to its fields save themselves. */
export function useHandoffForm(prefill: Prefill): HandoffForm {
  const [request, setRequest] = useState<WriteRequest>(() => ({
    target: prefill.target,
    draft: prefill.draft,
    options: WriteOptions.parse({}),
  }))
  const [prefilled] = useState(prefill.prefilled)
  const rested = useRested(request, PREVIEW_REST_MS)
  const preview = useQuery('writing.preview', rested)
  const shown = preview.data

  const [seen, setSeen] = useState<Pick<Preview, 'path' | 'stamp'>>()
  if (shown && shown.path !== seen?.path) setSeen(shown)
  const [agreed, setAgreed] = useState<string[]>([])

  return {
    request,
    isEdited: prefill.isEdited || request.draft !== prefill.draft,
    edit(change) {
      const draft = { ...request.draft, ...change }
      setRequest({ ...request, draft })
      saveSoon(() => call('writing.keepDraft', { target: request.target, draft, prefilled }))
    },
    choose: (change) => setRequest({ ...request, options: { ...request.options, ...change } }),
    setDialect: (dialect) => setRequest({ ...request, target: { ...request.target, dialect } }),
    preview,
    isBehind: rested !== request || preview.isLoading,
    hasFileChanged: shown !== undefined && shown.stamp !== seen?.stamp,
    acceptFile() {
      setSeen(shown)
      setAgreed([])
    },
    agreed,
    agree: (question, isAgreed) => setAgreed(toggled(agreed, question, isAgreed)),
    async save() {
      await allSaved()
      const yes = shown?.agreements.filter(({ question }) => agreed.includes(question)) ?? []
      try {
        return await call('writing.save', {
          ...request,
          stamp: seen?.stamp ?? '',
          agreed: yes.map(({ id }) => id),
        })
      } catch (error) {
        if (error instanceof BatonError && error.code === 'conflict') preview.retry()
        throw error
      }
    },
  }
}
