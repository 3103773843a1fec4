import { type Dirent, existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { parseEnv } from 'node:util'
import QuickLRU from 'quick-lru'
import { tryOrNull } from '../../../shared/errors'
import { findSecretValues } from '../secrets/find'
import type { KnownSecret } from '../secrets/known'
import { classifyName } from '../secrets/names'
import { isEnvFile, isEnvSample } from '../secrets/private-files'
import { isPlaceholder, isRandom } from '../secrets/values'
import { readSmallFile, stampOfFiles } from '../system/files'

const MIN_UNNAMED_CHARS = 8
const MAX_SUBFOLDERS = 100
/** Where a repository of several packages keeps them. */
const PACKAGE_FOLDER = /^(?:apps|packages|services)$/
/** A word, a number or version, a path, or an address on this computer. */
const PLAIN_SETTING =
  /^(?:\p{L}{1,15}|v?[\d.,:]{1,12}[a-z]{0,3}|(?:~|\.{1,2})?\/[\w./-]*|(?:\w+:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d+)?[\w/-]*)$/u
const NAMES_A_CHOICE = /(?:^|_)(?:ENV|MODE|MODEL|LEVEL|REGION|LOCALE|LANG|TZ|TIMEZONE|VERSION)$/

const readBefore = new QuickLRU<string, { stamp: string; secrets: KnownSecret[] }>({ maxSize: 500 })

/** The values in the `.env` files of a folder, and of a repository's subfolders and packages. */
export async function envSecrets(folder: string): Promise<KnownSecret[]> {
  // Old sessions often ran in folders that are gone, and a failed listing costs far more than a look.
  if (!existsSync(folder)) return []
  const entries = entriesIn(folder)
  const isRepository = entries.some(({ name }) => name === '.git')
  const below = isRepository ? subfolders(entries).map(entriesIn) : []
  const packages = below.filter(([first]) =>
    PACKAGE_FOLDER.test(path.basename(first?.parentPath ?? '')),
  )
  const secrets: KnownSecret[] = []
  for (const siblings of [entries, ...below, ...packages.flatMap(subfolders).map(entriesIn)]) {
    const samples = siblings.filter(({ name }) => isEnvSample(name)).map(fullPath)
    for (const file of siblings.filter(({ name }) => isEnvFile(name)).map(fullPath)) {
      secrets.push(...(await secretsInFile(folder, file, samples)))
    }
  }
  return secrets
}

const fullPath = ({ parentPath, name }: Dirent): string => path.join(parentPath, name)

const subfolders = (entries: Dirent[]): string[] =>
  entries
    .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
    .slice(0, MAX_SUBFOLDERS)
    .map(fullPath)

/** A folder that is gone or closed to the user holds nothing that a session could have read since. */
function entriesIn(folder: string): Dirent[] {
  return tryOrNull(() => readdirSync(folder, { withFileTypes: true })) ?? []
}

async function secretsInFile(
  folder: string,
  file: string,
  samples: string[],
): Promise<KnownSecret[]> {
  const name = path.relative(folder, file).replaceAll(path.sep, '/')
  const stamp = `${name} ${stampOfFiles([file, ...samples])}`
  const known = readBefore.get(file)
  if (known?.stamp === stamp) return known.secrets

  const text = readSmallFile(file) ?? ''
  const published = new Set(
    samples.flatMap((one) => Object.values(parseEnv(readSmallFile(one) ?? ''))),
  )
  const whole = Object.entries(parseEnv(text)).flatMap(([variable, value = '']) =>
    isSecretValue(variable, value, published.has(value))
      ? value
          .split(/\r?\n/)
          .filter(isNoArmour)
          .map((line) => ({ value: line, place: `${variable} in ${name}` }))
      : [],
  )
  // Also the password inside an address, and a line that is commented out.
  const parts = (await findSecretValues([text])).map((value) => ({ value }))
  const secrets = [...whole, ...parts]
  readBefore.set(file, { stamp, secrets })
  return secrets
}

const isNoArmour = (line: string): boolean => !/^-----[A-Z ]+-----$/.test(line)

function isSecretValue(variable: string, value: string, isInSample: boolean): boolean {
  const kind = classifyName(variable)
  if (isPlaceholder(value)) return false
  if (isRandom(value) || (kind !== null && kind !== 'hint' && !value.startsWith('/'))) return true
  const isHinted = kind === 'hint' && /^\p{L}+$/u.test(value)
  const isSetting = isInSample || NAMES_A_CHOICE.test(variable) || PLAIN_SETTING.test(value)
  return value.length >= MIN_UNNAMED_CHARS && (isHinted || !isSetting)
}
