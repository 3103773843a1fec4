import { createIndex } from '../git/checkout'
import { GitError, openGitWriter } from '../git/open'
import { playBillingApi } from './projects/billing-api'
import { playDocsSite } from './projects/docs-site'
import { playInfra } from './projects/infra'
import { playMobileApp } from './projects/mobile-app'
import { playStatusPage } from './projects/status-page'
import { playStorefront } from './projects/storefront'
import { playTaxNotes } from './projects/tax-notes'
import { Stage } from './stage'

const STORIES = [
  playBillingApi,
  playStorefront,
  playInfra,
  playStatusPage,
  playDocsSite,
  playMobileApp,
  playTaxNotes,
]

/** Fills an empty folder with two months of sample work that ends at `nowMs`. */
export async function createDemoHome(home: string, nowMs: number): Promise<void> {
  const stage = new Stage(home, nowMs)
  for (const play of STORIES) play(stage)
  await Promise.all(stage.worktrees.map((worktree) => writeIndex(worktree.path)))
}

/** Without git the sample is still whole, and Baton says of it what it would of real projects. */
async function writeIndex(worktree: string): Promise<void> {
  try {
    await createIndex(openGitWriter(worktree, process))
  } catch (error) {
    if (!(error instanceof GitError && error.problem === 'no-git')) throw error
  }
}
