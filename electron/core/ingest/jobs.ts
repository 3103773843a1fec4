import { Worker } from 'node:worker_threads'
import { BatonError, type Outcome, valueOf } from '../../../shared/errors'
import type { Warning } from '../../../shared/models/basics'
import type { Context } from '../context'
import { purgeRetired } from '../db/messages'
import { scrubMirror } from '../db/open'
import type { Places } from '../system/places'
import { indexFiles, type OnBatch } from './transcripts/index-files'
import type { Transcript } from './transcripts/listing'

/** Work that blocks its thread for seconds. */
export type Job = { name: 'index'; transcripts: Transcript[] } | { name: 'scrub' }

export interface JobOrder {
  job: Job
  places: Places
  isWatching: boolean
}

export type JobReport =
  | { type: 'batch'; done: Parameters<OnBatch>[0] }
  | { type: 'end'; outcome: Outcome<Warning[]> }

/** Uncapped, V8 lets the garbage of parsing grow to twice the memory. A 64 MB line must still fit. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 768 }

export async function doJob(context: Context, job: Job, onBatch?: OnBatch): Promise<Warning[]> {
  if (job.name === 'index') return indexFiles(context, job.transcripts, onBatch)
  await purgeRetired(context.mirror, context.signal)
  await scrubMirror(context.mirror)
  return []
}

/** Does the job on a thread of its own, where the core was given the entry for one. */
export async function runJob(context: Context, job: Job, onBatch?: OnBatch): Promise<Warning[]> {
  const { indexerEntry, places, signal } = context
  if (!indexerEntry) return doJob(context, job, onBatch)
  signal.throwIfAborted()
  const workerData: JobOrder = { job, places, isWatching: context.activity.isWatching }
  const worker = new Worker(indexerEntry, { workerData, resourceLimits: HEAP_LIMITS })
  // Terminating a thread inside SQLite can take the whole process down, so it is asked to stop.
  const stop = (): void => worker.postMessage('stop')
  signal.addEventListener('abort', stop)
  try {
    return valueOf(await outcomeOf(worker, onBatch))
  } finally {
    signal.removeEventListener('abort', stop)
  }
}

function outcomeOf(worker: Worker, onBatch?: OnBatch): Promise<Outcome<Warning[]>> {
  return new Promise((resolve, reject) => {
    let outcome: Outcome<Warning[]> | undefined
    worker.on('message', (report: JobReport) => {
      if (report.type === 'batch') onBatch?.(report.done)
      else outcome = report.outcome
    })
    worker.once('error', reject)
    worker.once('exit', (code) => {
      if (outcome) resolve(outcome)
      else reject(new BatonError('internal', `The indexer stopped with code ${code}.`))
    })
  })
}
