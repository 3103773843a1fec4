import path from 'node:path'
import { type Digest, digestText } from '../handoff-texts'
import type { SampleWorktree } from '../sample-folder'
import type { SampleSession } from '../sample-session'
import type { Stage } from '../stage'
import {
  BACKOFF,
  BACKOFF_WITHOUT_JITTER,
  FIRST_FILES,
  RETRY_FAILURE,
  VERIFY,
} from './billing-api-files'

const CACHED_KEYS = 'Keeping idempotency keys in memory: they are lost on every deploy'

/** A digest handoff in three versions, the last of which has drifted, and a killed session. */
export function playBillingApi(stage: Stage): void {
  const repo = stage.worktree('billing-api')
  repo.init(FIRST_FILES, 'Start the billing service', stage.daysAgo(45, '09:30'))
  stage.chores(
    repo,
    ['npm test', 'Tests  38 passed (38)'],
    [
      {
        at: [26, '10:21'],
        title: 'Move to the v2 tax endpoint',
        request: 'The v1 tax endpoint is switched off next month. Move us to v2.',
        edit: ['src/config.ts', '/v1/rates', '/v2/rates'],
        reply: 'Now on v2. The response has the same shape, so only the address changed.',
      },
      {
        at: [19, '14:05'],
        title: 'Round invoice lines to whole cents',
        request: 'An invoice came out at 19.990000000000002. Find out why and fix it.',
        edit: [
          'src/invoices.ts',
          'line.price * line.quantity',
          'Math.round(line.price * line.quantity)',
        ],
        reply: 'Fractional quantities gave fractions of a cent. Each line is now rounded first.',
      },
      {
        at: [18, '11:40'],
        title: 'Log less in production',
        request: 'Our log bill doubled. Are we still logging at debug level?',
        edit: ['src/config.ts', "'debug'", "process.env.LOG_LEVEL ?? 'info'"],
        reply: 'Yes. The default is now `info`, and `LOG_LEVEL` overrides it.',
      },
      {
        at: [12, '16:15'],
        title: 'Shorten the charges page',
        request: 'GET /charges times out for large accounts. Make the pages smaller.',
        edit: ['src/config.ts', 'pageSize: 100', 'pageSize: 25'],
        reply: 'Pages now hold 25 charges. Clients that follow the cursor need no change.',
      },
    ],
  )
  addIdempotencyKeys(stage, repo)
  repo.switchTo('feat/retry-webhooks', stage.daysAgo(2, '09:50'))
  signWebhooks(stage, repo)
  findDoubleSend(stage, repo)

  repo.write({ 'src/backoff.ts': BACKOFF_WITHOUT_JITTER }, stage.minutesAgo(230))
  repo.commit('Revert jitter in backoff', stage.minutesAgo(230))
  repo.rename('src/worker.ts', 'src/jobs/worker.ts', stage.minutesAgo(215))
  repo.replace('src/jobs/worker.ts', "'./queue'", "'../queue'", stage.minutesAgo(215))
  repo.commit('Move the worker under jobs', stage.minutesAgo(215))
  retryWebhooks(stage, repo)
}

function handOff(session: SampleSession, repo: SampleWorktree, digest: Digest): void {
  session
    .prompt("That's it for today. Write the handoff.")
    .create('HANDOFF.md', digestText(repo, session.nowMs, digest))
    .commit('Update the handoff')
    .answer('Written to `HANDOFF.md`.')
    .quit()
}

function addIdempotencyKeys(stage: Stage, repo: SampleWorktree): void {
  const session = stage
    .session(repo, stage.daysAgo(5, '15:02'), 'Add idempotency keys')
    .prompt('A client retried a timed-out request and was charged twice. Add idempotency keys.')
    .look('src/charges.ts')
    .look('migrations/001-charges.sql')
    .remark('The table already has a unique `idempotency_key`, but nothing reads it.')
    .change(
      'src/charges.ts',
      '  const charge =',
      '  const earlier = await db.charges.findByKey(request.idempotencyKey)\n  if (earlier) return earlier\n  const charge =',
    )
    .passTests(41)
    .commit('Return the earlier charge for a repeated key')
    .answer('A repeated key now returns the first charge, and creates no second event.')
  handOff(session.wait(20 * 60_000), repo, {
    goal: 'Idempotency keys for charges',
    next: 'Sign outgoing webhooks, starting with a new `src/verify.ts`',
    done: ['`createCharge` returns the earlier charge for a repeated key (`src/charges.ts:4`)'],
    decisions: ['**Keys live in the charges table** — the unique index settles races'],
    failed: [CACHED_KEYS],
  })
}

function signWebhooks(stage: Stage, repo: SampleWorktree): void {
  const session = stage
    .session(repo, stage.daysAgo(2, '10:05'), 'Check webhook signatures')
    .prompt('Add an HMAC signature check for webhooks. It must compare in constant time.')
    .create('src/verify.ts', VERIFY)
    .passTests(44)
    .commit('Check webhook signatures')
    .answer('`verifySignature` checks the length first, since `timingSafeEqual` throws otherwise.')
  handOff(session, repo, {
    goal: 'Sign and verify webhooks',
    next: 'Find out why `sendInvoice` in `src/invoices.ts` sometimes sends twice',
    done: ['Signature check in `src/verify.ts:3`'],
    failed: [CACHED_KEYS, 'Signing the parsed JSON: key order changes the bytes'],
  })
}

function findDoubleSend(stage: Stage, repo: SampleWorktree): void {
  const session = stage
    .session(repo, stage.daysAgo(1, '16:47'), 'Why do invoices double-send?')
    .prompt('Support says some customers get each invoice twice. Why do invoices double-send?')
    .thinking('Either two callers enqueue the job, or one job is delivered twice. Check both.')
    .subagent({ description: 'Find every caller of sendInvoice' }, (agent) =>
      agent
        .tool(
          'Grep',
          { pattern: 'sendInvoice' },
          'src/invoices.ts:7:export async function sendInvoice',
        )
        .reply('The monthly run is the only caller. It starts again from the top after a timeout.'),
    )
    .look('src/queue.ts')
    .answer(
      'The monthly run restarts after a timeout, and the queue accepts the same job again.\n\n' +
        '| Fix | Cost |\n|---|---|\n| Skip jobs that are already queued | Two lines |\n' +
        '| Resume the run where it stopped | A new table |\n\nI suggest the first.',
    )
    .wait(15 * 60_000)
    .prompt('Go with the first. Then add exponential backoff with jitter for deliveries.')
    .change(
      'src/queue.ts',
      '    jobs.push(job)',
      '    if (jobs.some((queued) => isSameJob(queued, job))) return\n    jobs.push(job)',
    )
    .passTests(45)
    .commit('Queue each invoice once')
    .compaction('Invoices were sent twice because the queue took duplicates. Fixed. Next: backoff.')
    .create('src/backoff.ts', BACKOFF)
    .passTests(46)
    .commit('Add backoff with jitter')
    .answer('Each invoice is queued once, and `delayFor` doubles the wait with each attempt.')
  handOff(session.wait(25 * 60_000), repo, {
    goal: 'Make webhook delivery reliable',
    next: 'Wire the dead-letter queue in `src/worker.ts:6`',
    done: [
      'Added `withJitter` to `src/backoff.ts`',
      'Signature check in `src/verify.ts:3`',
      'The queue skips duplicates with `isSameJob` (`src/queue.ts:5`)',
      'Agreed the retry limit with the payments team',
    ],
    partial: ['`withRetries` in `src/retry.ts` exists, but the worker does not call it'],
    notDone: ['Alert when the dead-letter queue grows'],
    decisions: ['**Five attempts at most** — receivers that are down for longer replay by hand'],
    failed: ['Signing the parsed JSON: key order changes the bytes'],
    questions: ['Should a 410 from the receiver stop retries at once?'],
  })
}

function retryWebhooks(stage: Stage, repo: SampleWorktree): void {
  const push = '    jobs.push(job)'
  const timer = '    setTimeout(() => jobs.push(job), job.delayMs)'
  stage
    .session(repo, stage.minutesAgo(85), 'Retry failed webhooks with backoff')
    .prompt(
      "Retry failed webhooks with backoff, five attempts at most. Don't touch the migrations folder.",
    )
    .look('src/backoff.ts')
    .change('src/backoff.ts', 'BASE_MS * 2 ** attempt', 'Math.min(BASE_MS * 2 ** attempt, 60_000)')
    .commit('Cap the backoff at a minute')
    .change('src/queue.ts', push, timer)
    .bash('npm test', 'Error: the process did not exit: 12 timers are still open', { exitCode: 1 })
    .remark("A timer per job leaks on shutdown, so I'm reverting it.")
    .change('src/queue.ts', timer, push)
    .compaction('The backoff is capped and committed. Retries belong in the worker.')
    .midTurnPrompt('If you need the staging database, its password is sample-only-4417.')
    .todos([
      { content: 'Cap the backoff', status: 'completed' },
      { content: 'Retry deliveries in the worker', status: 'in_progress' },
      { content: 'Send exhausted jobs to the dead-letter queue', status: 'pending' },
    ])
    .change('src/jobs/worker.ts', 'await deliver(job)', 'await withRetries(() => deliver(job))')
    .edit('src/config.ts', 'webhookTimeoutMs: 30000', 'webhookTimeoutMs: 10_000', {
      error: 'String to replace not found in file.',
    })
    .bash('npm test', RETRY_FAILURE, { exitCode: 1 })
    .tool('Edit', {
      file_path: path.join(repo.path, 'src', 'retry.ts'),
      old_string: 'while (attempt <= MAX_ATTEMPTS) {',
      new_string: 'while (attempt < MAX_ATTEMPTS) {',
    })
    .refuse()
    .prompt('Wait, run the tests once more first. That one has been flaky before.')
    .bash('npm test')
    .kill()
}
