// The thread on which the core does its long jobs.
import { parentPort, workerData } from 'node:worker_threads'
import { toOutcome } from '../../shared/errors'
import { createContext } from '../core/context'
import { doJob, type JobOrder, type JobReport } from '../core/ingest/jobs'
import { createLog } from '../core/system/log'

async function work({ job, places, isWatching }: JobOrder): Promise<void> {
  const report = (message: JobReport): void => parentPort?.postMessage(message)
  const stopping = new AbortController()
  parentPort?.once('message', () => stopping.abort())

  const options = { places, clock: Date.now, log: createLog(places, 'indexer') }
  const context = createContext(options, () => undefined, stopping.signal)
  context.activity.isWatching = isWatching
  const outcome = await toOutcome(() =>
    doJob(context, job, (done) => report({ type: 'batch', done })),
  )
  context.closeDatabases()
  report({ type: 'end', outcome })
  parentPort?.unref()
}

void work(workerData as JobOrder)
