import { expect, test } from 'vitest'
import { tempFolder, writeFiles } from '../../../test/support/folders'
import { envSecrets } from './env-secrets'

async function valuesIn(files: Record<string, string>) {
  const folder = tempFolder()
  writeFiles(folder, files)
  return new Set((await envSecrets(folder)).map(({ value }) => value))
}

test('a value is a secret unless it is plainly a setting', async () => {
  const env = `\ufeffBUCKET=acme-invoices\r
export DB_PASSWORD="swordfish" # for now
DATABASE_URL=postgres://app:plum7tree@db/app
# OLD_TOKEN=quince8bush
NODE_ENV=production
AWS_REGION=eu-central-1
TIMEOUT=30000000
SITE=http://localhost:3000
UPLOADS=./var/uploads
API_KEY=your-key-here
QUEUE=mail-outgoing
`
  expect(await valuesIn({ '.env': env, '.env.example': 'QUEUE=mail-outgoing\n' })).toEqual(
    new Set([
      ...['acme-invoices', 'swordfish', 'plum7tree', 'quince8bush'],
      'postgres://app:plum7tree@db/app',
    ]),
  )
})

test('subfolders count in a repository, and not elsewhere', async () => {
  const files = {
    'api/.env.local': 'A=plum7tree',
    'packages/web/live.env': 'A=quince8bush',
    'node_modules/.env': 'A=sloe9hedge',
  }
  expect(await valuesIn(files)).toEqual(new Set())
  expect(await valuesIn({ ...files, '.git/HEAD': '' })).toEqual(
    new Set(['plum7tree', 'quince8bush']),
  )
})
