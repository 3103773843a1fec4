import { localMinute } from '../handoff-texts'
import type { SampleWorktree } from '../sample-folder'
import type { Stage } from '../stage'

const FILES = {
  'package.json':
    '{ "name": "storefront", "private": true, "scripts": { "test": "vitest run" } }\n',
  'src/ProductCard.tsx': `export function ProductCard({ product }: { product: Product }) {
  return (
    <a className="card" href={product.url}>
      <img src={product.image} />
      <h3>{product.name}</h3>
      <span>{product.price.toFixed(2)}</span>
    </a>
  )
}
`,
  'src/cart.ts': `export function addToCart(cart: Cart, item: Item): Cart {
  return { ...cart, items: [...cart.items, item] }
}

export const storage = sessionStorage
`,
  'src/search.ts': `export function matches(product: Product, query: string): boolean {
  return product.name.includes(query)
}
`,
  'src/Checkout.tsx': `export function Checkout({ cart }: { cart: Cart }) {
  return <Wizard steps={[Address, Shipping, Payment]} cart={cart} />
}
`,
}

const FOLD = `/** Lower case, without accents: "Crème" and "creme" are the same. */
export function fold(text: string): string {
  return text.normalize('NFD').replace(/\\p{M}/gu, '').toLowerCase()
}
`

/** Two worktrees side by side: a live session in one, a session map for the other. */
export function playStorefront(stage: Stage): void {
  const repo = stage.worktree('storefront')
  repo.init(FILES, 'Start the storefront', stage.daysAgo(40, '13:00'))
  stage.chores(
    repo,
    ['npm test', 'Tests  112 passed (112)'],
    [
      {
        at: [25, '09:45'],
        title: 'Describe product images',
        request: 'The accessibility audit flags every product image. Fix that.',
        edit: ['src/ProductCard.tsx', '{product.image}', '{product.image} alt={product.name}'],
        reply: "Each image now carries the product's name as its `alt` text.",
      },
      {
        at: [19, '10:30'],
        title: 'Load images lazily',
        request: 'The category page loads 60 images at once. Only load the visible ones.',
        edit: ['src/ProductCard.tsx', '<img ', '<img loading="lazy" '],
        reply: 'Images below the fold now wait until they are scrolled near.',
      },
      {
        at: [11, '15:20'],
        title: 'Keep the cart across tabs',
        request: 'Opening a product in a new tab empties the cart. Why?',
        edit: ['src/cart.ts', 'sessionStorage', 'localStorage'],
        reply: '`sessionStorage` belongs to one tab. The cart now lives in `localStorage`.',
      },
      {
        at: [6, '11:10'],
        title: 'Format prices for the locale',
        request: 'German customers see 12.50 instead of 12,50 €. Use their locale.',
        edit: ['src/ProductCard.tsx', 'product.price.toFixed(2)', 'formatPrice(product.price)'],
        reply: 'Prices now go through `formatPrice`, which uses `Intl.NumberFormat`.',
      },
    ],
  )
  rebuildCheckout(stage, repo)
  improveSearch(stage, repo)
}

function rebuildCheckout(stage: Stage, repo: SampleWorktree): void {
  const worktree = stage.worktree('storefront-checkout')
  worktree.linkTo(repo, 'feat/one-page-checkout', stage.daysAgo(1, '10:00'))
  const session = stage
    .session(worktree, stage.daysAgo(1, '10:12'), 'Put checkout on one page')
    .prompt('Replace the three-step checkout with one page. Keep the payment form as it is.')
    .look('src/Checkout.tsx')
    .change('src/Checkout.tsx', '<Wizard steps=', '<OnePage sections=')
    .passTests(114)
    .commit('Put checkout on one page')
    .raw({ type: 'pr-link', prNumber: 48, prUrl: 'https://git.invalid/storefront/pull/48' })
    .answer('Checkout is one page now. Shipping options still assume a complete address.')
    .prompt('Write a session map before I compact.')
  const file = '.canon/tasks/session-one-page-checkout.md'
  const map = `---
title: Session map
description: What the board cannot show about one-page checkout, ${localMinute(session.nowMs).slice(0, 10)}
---

# Session map

This file is disposable. The board is the authority.

## State

- The page renders all three sections (\`src/Checkout.tsx:2\`).
- Open: load shipping options as soon as the postcode is valid.

## Mistakes worth not repeating

- Remounting \`Payment\` on each address change clears the card field. Keep it mounted.

## Standing cautions

- The dev server on port 3000 serves the main worktree, not this one.
`
  repo.writeIgnored({ [file]: map }, session.nowMs)
  session.write(`${repo.path}/${file}`, map).answer(`Session map written: ${file}`).quit()
}

function improveSearch(stage: Stage, repo: SampleWorktree): void {
  stage
    .session(repo, stage.minutesAgo(22), 'Search without accents')
    .withContext(38_400)
    .prompt(
      'Searching for "creme" should find "Crème brûlée", and 抹茶 should still find 抹茶ラテ.',
    )
    .look('src/search.ts')
    .subagent({ description: 'Write a helper that folds accents' }, (agent) => {
      repo.write({ 'src/fold.ts': FOLD }, agent.nowMs)
      agent.write('src/fold.ts', FOLD).reply('Added `fold` in `src/fold.ts`.')
    })
    .change(
      'src/search.ts',
      'product.name.includes(query)',
      'fold(product.name).includes(fold(query))',
    )
    .passTests(115)
    .remark('Matching works. The search index has to be rebuilt with the folded names.')
    .bash('npm run search:reindex')
    .keepRunning()
}
