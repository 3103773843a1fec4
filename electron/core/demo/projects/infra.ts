import { notesText } from '../handoff-texts'
import type { SampleWorktree } from '../sample-folder'
import type { SampleSession } from '../sample-session'
import type { Stage } from '../stage'

const FILES = {
  'database.tf': `resource "aws_db_instance" "billing" {
  engine                  = "postgres"
  engine_version          = "15.6"
  instance_class          = "db.t4g.medium"
  backup_retention_period = 3
  multi_az                = false
}
`,
  'alerts.tf': `resource "aws_cloudwatch_metric_alarm" "disk" {
  metric_name        = "FreeStorageSpace"
  threshold          = 1073741824
  evaluation_periods = 1
}
`,
}

const REPLICA = `resource "aws_db_instance" "billing_replica" {
  replicate_source_db = aws_db_instance.billing.identifier
  instance_class      = "db.t4g.medium"
}
`

const PLAN: [string, string] = ['terraform plan', 'Plan: 0 to add, 1 to change, 0 to destroy.']

/** Notes with an earlier version in their history folder, and a session that hit its limit. */
export function playInfra(stage: Stage): void {
  const repo = stage.worktree('infra')
  repo.init(FILES, 'Describe the database in Terraform', stage.daysAgo(38, '16:00'))
  stage.chores(repo, PLAN, [
    {
      at: [20, '09:15'],
      title: 'Quieten the disk alarm',
      request: 'The disk alarm woke the on-call engineer for a one-minute blip. Make it calmer.',
      edit: ['alerts.tf', 'evaluation_periods = 1', 'evaluation_periods = 5'],
      reply: 'It now fires after five periods in a row.',
    },
  ])

  const backups = stage
    .session(repo, stage.daysAgo(13, '14:30'), 'Keep backups for two weeks')
    .prompt('The audit asks for 14 days of database backups. What do we have?')
    .look('database.tf')
    .change('database.tf', 'backup_retention_period = 3', 'backup_retention_period = 14')
    .commit('Keep backups for two weeks')
    .answer('Three days. It is 14 now, which applies without a restart.')
  const stamp = new Date(backups.nowMs).toISOString().slice(0, 19).replaceAll(':', '')
  leaveNotes(
    backups,
    repo,
    `handoff_history/handoff_${stamp.replace('T', '_')}.md`,
    `### Goal
Meet the audit's rules for the billing database.

### Next steps
1. Turn on \`multi_az\` in \`database.tf\`.

### Cautions
- Changing \`instance_class\` restarts the database. Do it on a Sunday.
`,
  )

  const zones = stage
    .session(repo, stage.daysAgo(4, '11:05'), 'Run the database in two zones')
    .prompt('Turn on multi-AZ for the billing database.')
    .change('database.tf', '= false', '= true')
    .bash(...PLAN)
    .commit('Run the database in two zones')
    .answer('The plan changes one resource in place. I have not applied it.')
  leaveNotes(
    zones,
    repo,
    'handoff_current.md',
    `### Goal
Get the billing database ready for Postgres 17.

### Done
- \`multi_az\` is on in \`database.tf:6\`.

### Next steps
1. Add a read replica in \`replica.tf\`, to rehearse the upgrade on.
2. Raise \`engine_version\` in \`database.tf\`.

### Cautions
- Never run \`terraform apply\` from a laptop. The pipeline holds the lock.
`,
  )

  stage
    .session(repo, stage.minutesAgo(190), 'Upgrade Postgres to 17')
    .prompt(
      'Upgrade the billing database to Postgres 17, replica first. Never run terraform apply.',
    )
    .todos([
      { content: 'Add a read replica', status: 'in_progress' },
      { content: 'Allow major version upgrades', status: 'pending' },
      { content: 'Write the rollback steps', status: 'pending' },
    ])
    .create('replica.tf', REPLICA)
    .change('database.tf', '"15.6"', '"17.2"')
    .bash('terraform plan', 'Error: a major upgrade needs allow_major_version_upgrade = true', {
      exitCode: 1,
    })
    .apiError('usage-limit', { resetsAtMs: stage.minutesAgo(30) })
    .endTurn()
    .quit()
}

function leaveNotes(
  session: SampleSession,
  repo: SampleWorktree,
  name: string,
  notes: string,
): void {
  const { sessionId, nowMs: atMs } = session
  repo.writeIgnored({ [`.claude/${name}`]: notesText(repo, { sessionId, atMs, notes }) }, atMs)
  session.quit()
}
