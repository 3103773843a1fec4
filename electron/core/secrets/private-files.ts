import { privateKeys } from './private-keys'

const ENV_FILE = /^(?:\.env(?:[._-][\w.-]+)?|[\w.-]+\.env|\.envrc|\.dev\.vars)$/i
const SAMPLE = /(?:^|[._-])(?:example|sample|template|dist|defaults|schema)(?:\.env)?$/i
const SOURCE_CODE = /\.(?:[cm]?[jt]s|md)$/i
const KEY_FILE =
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars|tfstate)$|^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|^[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)$|^\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml))?$/i

const baseName = (path: string): string => path.slice(path.search(/[^\\/]*$/))

/** A sample of an `.env` file, which is meant to be committed. */
export const isEnvSample = (name: string): boolean => ENV_FILE.test(name) && SAMPLE.test(name)

export const isEnvFile = (name: string): boolean =>
  ENV_FILE.test(name) && !SAMPLE.test(name) && !SOURCE_CODE.test(name)

/** A file that exists to hold secrets, by its name or by a private key in it. */
export function isPrivateFile(path: string, text = ''): boolean {
  const name = baseName(path)
  return isEnvFile(name) || KEY_FILE.test(name) || privateKeys(text).length > 0
}
