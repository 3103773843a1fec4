// Credentials that are known by their position, since no name stands before them.
import type { Span } from '../../../shared/models/basics'
import { captures, gather, matchesOf } from './captures'
import { type CuedPattern, cuedPattern } from './cues'
import { isLiteral, isPasswordLike, isPath, isPlaceholder, isRandom, isUnwordly } from './values'

const STRING = String.raw`(?:"([^"\r\n]{1,200})"|'([^'\r\n]{1,200})')`
const VALUE = String.raw`(?:${STRING}|([^\s'"\x60\\;|&)-][^\s'"\x60\\;|]{0,200}))`
/** The rest of one command, which may continue over lines. */
const LATER = String.raw`\b(?:[^\r\n|;&\x60]|(?<=\\)\r?\n){0,300}?`
const USER = String.raw`["']?[^\s:%'"]{0,100}`
const READS_A_PASSWORD = String.raw` ?\| ?(?:sudo (?:-\w )?-S|[^\r\n|]{0,100}(?:--password-stdin|--with-token|passwd --stdin|--passphrase-fd|secret (?:put|set|create)))`

/** The words that open a command, and what follows them up to the password or past it. */
const COMMANDS: Record<string, string> = {
  'mysql mariadb': String.raw`(?:dump|admin|sh)?${LATER} -p${VALUE}`,
  '7z unrar rar': String.raw`a? [aextl]${LATER} -p${VALUE}`,
  sshpass: String.raw` -p ?${VALUE}`,
  login: String.raw`(?:(?<=\w login)${LATER} -p |(?<=vault login) )${VALUE}`,
  'mongo cqlsh cypher-shell': String.raw`(?:sh|dump|restore|export|import)?${LATER} -p ${VALUE}`,
  'sqlcmd bcp ipmitool mosquitto_pub mosquitto_sub zip unzip': String.raw`${LATER} -P ?${VALUE}`,
  'redis-cli valkey-cli': String.raw`${LATER} -a ${VALUE}`,
  'ldap add-generic-password add-internet-password': String.raw`[a-z]{0,6}${LATER} -w ${VALUE}`,
  'ssh-keygen': String.raw`${LATER} -[NP] ${VALUE}`,
  openssl: String.raw` (?:enc|aes)${LATER} -k ${VALUE}`,
  'passin passout pass password': String.raw` pass:${VALUE}`,
  'curl wget': String.raw`${LATER} (?:-[uU] ?|--(?:proxy-)?user[ =])${USER}:${VALUE}`,
  'http https': String.raw` (?:${LATER} )?(?:-a|--auth) ${USER}:${VALUE}`,
  'smbclient rpcclient': String.raw`${LATER} -U ?${USER}%${VALUE}`,
  'htpasswd mosquitto_passwd': String.raw` -\w{0,4}b\w{0,4}(?: [\w./~-]{1,100}){1,2} (?=\S+(?:$|[\r\n]))${VALUE}`,
  rabbitmqctl: String.raw` (?:add_user|change_password) \S{1,100} ${VALUE}`,
  AUTH: String.raw`(?<=(?:^|\n|> )AUTH)(?: [a-z]\w{0,30})? (?![A-Z]+\b)([^\s'"]{6,100})(?=$|[\r\n])`,
  nmcli: String.raw`${LATER} (?:password|wifi-sec\.psk) ${VALUE}`,
  net: String.raw` user [\w.-]{1,40} (?![/*])${VALUE}(?= /|$|[\r\n])`,
  'ConvertTo-SecureString': String.raw` (?:-String )?${STRING}`,
  'oracle:thin oracle:oci': String.raw`:\w{1,40}/([^\s@]{1,100})@`,
  secret: String.raw` set${LATER} (?:-b|--body|--value) ${VALUE}`,
  'IDENTIFIED identified': String.raw`(?: WITH \w{1,40})? (?:BY|by) ${STRING}`,
  'PASSWORD password': String.raw`(?<=D|(?:with|login|encrypted) password) ${STRING}`,
  machine: String.raw` \S{1,100}\s{1,9}login \S{1,100}\s{1,9}password ${VALUE}`,
  'echo printf': String.raw`(?: -n)? (?:${VALUE}(?=${READS_A_PASSWORD})|["']?\w{1,40}:([^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd)`,
  'sqlplus expdp impdp': String.raw`(?: -\w{1,9})? \w{1,40}/([^\s@]{1,100})`,
}

const IN_COMMANDS = Object.entries(COMMANDS).map(([openers, rest]): CuedPattern => {
  const words = openers.split(' ')
  return cuedPattern(words, new RegExp(String.raw`\b(?:${words.join('|')})${rest}`, 'dy'))
})

/** Of any other program. `-p` may also be a port or a priority, so the value must be no word. */
const AFTER_USER = cuedPattern(
  [' -u ', ' --user'],
  new RegExp(String.raw` (?:-u|--user(?:name)?) \S{1,100} -p ${VALUE}`, 'dy'),
)

/** A line of `.pgpass`. */
const HOST_AND_LOGIN =
  /:(?:\d{4,5}|\*):(?<=^(?:[a-z*][\w.*-]{0,100}|[\d.]{7,15}):[\d*]+:)[a-z*][\w-]{0,64}:[\w*-]{1,64}:(\S{1,200})$/dgm

const ARGUMENT = String.raw`(?:"[^"\r\n]{1,200}"|'[^'\r\n]{1,200}'|[\w.]{1,40})`
const LOGIN_NAME = String.raw`(?:"[^"\r\n]{1,200}"|'[^'\r\n]{1,200}'|[\w.]{0,30}(?:user|name|mail|login|ssid)\w{0,9})`
/** The last of several arguments, of something that logs in. */
const IN_LOGIN_CALL = cuedPattern(
  [
    'login',
    'log_in',
    'signin',
    'sign_in',
    'auth',
    'credential',
    'getconnection',
    'simple_bind',
    'wifi.',
    'pw_',
    'password',
    'create_user',
    'create_superuser',
    'createuser',
  ],
  new RegExp(
    String.raw`(?:log_?in|sign_?in\w{0,30}|auth(?:enticate|entication|\.basic)?|credentials?|getConnection|simple_bind_s|wifi\.begin|(?:pw_|password)\w{0,12}|create_?(?:super)?user)(?: ?= ?)?\(\s{0,20}(?:${ARGUMENT},\s{0,20})?${LOGIN_NAME},\s{0,20}${STRING}\s{0,20}\)`,
    'diy',
  ),
)
/** After a host and a user. */
const IN_CONNECTING_CALL = cuedPattern(
  ['connect(', 'connection(', 'mysqli(', 'pdo(', 'ftp('],
  new RegExp(String.raw`\w+\(${ARGUMENT}, ?${LOGIN_NAME}, ?${STRING}`, 'diy'),
)
/** The key with which something is signed or checked. */
const IN_SIGNING_CALL = cuedPattern(
  ['jwt.', 'createhmac('],
  new RegExp(
    String.raw`(?:jwt\.(?:sign|verify|encode|decode)|createHmac)\((?:${ARGUMENT}|\{[^{}]{0,300}\}), ?${STRING}`,
    'diy',
  ),
)
/** The password of which a hash is made. */
const IN_HASHING_CALL = cuedPattern(
  [
    'bcrypt.',
    'argon2.',
    'scrypt',
    'pbkdf2',
    'password_hash',
    'make_password',
    'hashpassword',
    'hash::make',
  ],
  new RegExp(
    String.raw`(?:(?:bcrypt|argon2)\.(?:hash|compare|checkpw)\w{0,4}|(?:scrypt|pbkdf2)(?:Sync)?|password_hash|make_password|hashPassword|Hash::make)\(b?${STRING}`,
    'diy',
  ),
)
/** What a client is made with, if it looks like a key. */
const IN_CLIENT_CALL = cuedPattern(
  ['client(', 'api(', 'sdk(', 'bot('],
  new RegExp(String.raw`\w+\((?:${ARGUMENT}, ?)?["']([\w.:+/=-]{20,200})["'](?!, ?["'])`, 'dy'),
)

const WITH_PASSWORDS = [
  ...IN_COMMANDS,
  IN_LOGIN_CALL,
  IN_CONNECTING_CALL,
  IN_SIGNING_CALL,
  IN_HASHING_CALL,
]

const isPassword = (value: string): boolean =>
  isLiteral(value) || (!isPlaceholder(value) && !isPath(value) && isUnwordly(value))

/** Passwords in command lines, SQL and calls. Flags with a telling name count as fields. */
export function inArguments(text: string): Span[] {
  const passwords = gather(WITH_PASSWORDS, (find) => find(text))
  return [
    ...captures([...passwords, ...matchesOf(text, HOST_AND_LOGIN)], isPassword),
    ...captures(AFTER_USER(text), (value) => isPassword(value) && isPasswordLike(value)),
    ...captures(IN_CLIENT_CALL(text), (value) => isLiteral(value) && isRandom(value)),
  ]
}
