export const FIRST_FILES = {
  'package.json': `{
  "name": "billing-api",
  "private": true,
  "type": "module",
  "scripts": { "test": "vitest run" }
}
`,
  'migrations/001-charges.sql': `CREATE TABLE charges (
  id uuid PRIMARY KEY,
  customer_id uuid NOT NULL,
  amount_cents integer NOT NULL,
  idempotency_key text UNIQUE
);
`,
  'src/config.ts': `export const config = {
  taxUrl: 'https://tax.example.com/v1/rates',
  pageSize: 100,
  webhookTimeoutMs: 30_000,
  logLevel: 'debug',
}
`,
  'src/charges.ts': `import { db } from './db'

export async function createCharge(request: ChargeRequest): Promise<Charge> {
  const charge = await db.charges.insert(request)
  await db.events.insert({ type: 'charge.created', chargeId: charge.id })
  return charge
}
`,
  'src/invoices.ts': `import { queue } from './queue'

export function totalOf(lines: Line[]): number {
  return lines.reduce((sum, line) => sum + line.price * line.quantity, 0)
}

export async function sendInvoice(invoice: Invoice): Promise<void> {
  await queue.add({ type: 'invoice.send', invoiceId: invoice.id })
}
`,
  'src/queue.ts': `const jobs: Job[] = []

export const queue = {
  async add(job: Job): Promise<void> {
    jobs.push(job)
  },
  take: (): Job | undefined => jobs.shift(),
}
`,
  'src/retry.ts': `export const MAX_ATTEMPTS = 5

export async function withRetries(send: (attempt: number) => Promise<boolean>): Promise<boolean> {
  let attempt = 0
  while (attempt <= MAX_ATTEMPTS) {
    if (await send(attempt++)) return true
  }
  return false
}
`,
  'src/worker.ts': `import { queue } from './queue'

export async function runOnce(): Promise<void> {
  const job = queue.take()
  if (!job) return
  await deliver(job)
}
`,
}

export const BACKOFF = `const BASE_MS = 1000

function withJitter(delayMs: number): number {
  return delayMs * (0.5 + Math.random())
}

export function delayFor(attempt: number): number {
  return withJitter(BASE_MS * 2 ** attempt)
}
`

export const BACKOFF_WITHOUT_JITTER = `const BASE_MS = 1000

export function delayFor(attempt: number): number {
  return BASE_MS * 2 ** attempt
}
`

export const VERIFY = `import { createHmac, timingSafeEqual } from 'node:crypto'

export function verifySignature(body: string, signature: Buffer, key: string): boolean {
  const expected = createHmac('sha256', key).update(body).digest()
  return signature.length === expected.length && timingSafeEqual(signature, expected)
}
`

export const RETRY_FAILURE = `FAIL  test/retry.test.ts > gives up after five attempts
AssertionError: expected 5 attempts, got 6
 ❯ test/retry.test.ts:21:19

Tests  1 failed | 46 passed (47)`
