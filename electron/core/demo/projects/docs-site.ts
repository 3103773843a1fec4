import { localMinute } from '../handoff-texts'
import { type SampleWorktree, setModified } from '../sample-folder'
import type { Stage } from '../stage'

const FILES = {
  'site.config.js': `export default {
  title: 'Billing docs',
  checkLinks: false,
  redirects: {},
}
`,
  'guides/quickstart.md': `# Quickstart

Create a charge with \`POST /charges\`. Lists return 100 items a page.
`,
}

const WEBHOOK_GUIDE = `# Webhooks

Each webhook carries a signature. Check it against the raw body, before parsing.

## Retries

To be written once the retry limit is settled.
`

const REDIRECT_PATCH = `*** Update File: site.config.js
@@
   checkLinks: true,
-  redirects: {},
+  redirects: { '/start': '/guides/quickstart' },
*** Add File: guides/redirects.md
+# Redirects
+
+Old addresses are listed in site.config.js.`

/** A session of Codex's. */
function addRedirect(stage: Stage, repo: SampleWorktree): void {
  const session = stage
    .codexSession(repo, stage.daysAgo(5, '11:10'))
    .prompt('Redirect /start to the quickstart, and note how redirects work')
    .reply('I will add the redirect and a short page, then build the site.')
    .plan({
      'Add the redirect': 'in_progress',
      'Describe redirects': 'pending',
      'Build the site': 'pending',
    })
    .patch(REDIRECT_PATCH)
    .command('npm run build', 'Built 25 pages in 1.9 s')
    .plan({
      'Add the redirect': 'completed',
      'Describe redirects': 'completed',
      'Build the site': 'completed',
    })
    .command('git add -A && git commit -m "Redirect /start"', '2 files changed')
  const { nowMs } = session
  repo.replace('site.config.js', '{},', "{ '/start': '/guides/quickstart' },", nowMs)
  repo.write(
    { 'guides/redirects.md': '# Redirects\n\nOld addresses are listed in site.config.js.\n' },
    nowMs,
  )
  repo.commit('Redirect /start', nowMs)
  session
    .tool('exec_command', { cmd: 'git push' }, 'exec command rejected by user')
    .answer('`/start` now leads to the quickstart. It is committed, and not pushed.')
  setModified(session.flush().path, session.nowMs)
}

/** A freeform handoff that still holds. */
export function playDocsSite(stage: Stage): void {
  const repo = stage.worktree('docs-site')
  repo.init(FILES, 'Start the documentation site', stage.daysAgo(33, '10:00'))
  stage.chores(
    repo,
    ['npm run build', 'Built 24 pages in 1.8 s'],
    [
      {
        at: [17, '13:25'],
        title: 'Fail the build on broken links',
        request: 'We shipped a dead link again. Can the build catch those?',
        edit: ['site.config.js', 'checkLinks: false', 'checkLinks: true'],
        reply: 'Yes: `checkLinks` is on, and the present pages pass.',
      },
      {
        at: [12, '17:05'],
        title: 'Correct the page size in the quickstart',
        request: 'The API now returns 25 items a page. Update the docs.',
        edit: ['guides/quickstart.md', '100 items', '25 items'],
        reply: 'The quickstart was the only page that gave the number.',
      },
    ],
  )

  addRedirect(stage, repo)

  const session = stage
    .session(repo, stage.daysAgo(2, '15:40'), 'Write the webhook guide')
    .prompt('Write a guide to receiving webhooks. Plain words, no marketing.')
    .create('guides/webhooks.md', WEBHOOK_GUIDE)
    .commit('Add the webhook guide')
    .answer('The guide covers signatures. I left retries open, since the limit is not settled.')
    .prompt('Leave a handoff for next week.')
  const handoff = `# Handoff: webhook guide

**Date:** ${localMinute(session.nowMs)}
**Branch:** \`main\`
**Commit:** \`${repo.head.slice(0, 7)}\`

## Goal

A guide that lets a customer receive webhooks without asking support.

## Done

- Signatures are explained in \`guides/webhooks.md\`
- \`checkLinks\` is on in \`site.config.js\`

## Next steps

1. Write the Retries section of \`guides/webhooks.md\`
2. Link the guide from \`guides/quickstart.md\`

## What didn't work

- Generating the guide from the OpenAPI file: it has no entry for webhooks
`
  session.create('docs/HANDOFF.md', handoff).commit('Add a handoff').answer('Done.').quit()
}
