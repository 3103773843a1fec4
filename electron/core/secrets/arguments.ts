// Credentials that are known by their position, since no name stands before them.
import type { Span } from '../../../shared/models/basics'
import { captures, matchesAt, matchesOf } from './captures'
import { cueFinder } from './cues'
import { isLiteral, isPath, isPlaceholder, isRandom, isUnwordly } from './values'

const STRING = String.raw`(?:"([^"\r\n]{1,200})"|'([^'\r\n]{1,200})')`
const VALUE = String.raw`(?:${STRING}|([^\s'"\x60\\;|&)-][^\s'"\x60\\;|]{0,200}))`
/** The rest of one command, which may continue over lines. */
const LATER = String.raw`\b(?:[^\r\n|;&\x60]|(?<=\\)\r?\n){0,300}?`

/** What comes just before a password, for programs whose flags do not say so. */
const LEADS = [
  String.raw`\b(?:mysql|mariadb)(?:dump|admin|sh)?${LATER} -p`,
  String.raw`\b(?:7za?|unrar|rar) [aextl]${LATER} -p`,
  String.raw`\bsshpass -p ?`,
  String.raw`\b(?:(?<=\w )login|mongo(?:sh|dump|restore|export|import)?|cqlsh|cypher-shell)${LATER} -p `,
  String.raw`\b(?:sqlcmd|bcp|ipmitool|mosquitto_[ps]ub|zip|unzip)${LATER} -P ?`,
  String.raw`\b(?:redis|valkey)-cli${LATER} -a `,
  String.raw`\b(?:ldap(?:search|add|modify|delete|whoami)|add-(?:generic|internet)-password)${LATER} -w `,
  String.raw`\bssh-keygen${LATER} -[NP] `,
  String.raw`\bopenssl (?:enc|aes)${LATER} -k `,
  String.raw`\b(?:curl|wget)${LATER} (?:-[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:'"]{0,100}:`,
  String.raw`\bhttps? (?:${LATER} )?(?:-a|--auth) ["']?[^\s:'"]{1,100}:`,
  String.raw`\b(?:smbclient|rpcclient)${LATER} -U ?["']?[^\s%'"]{1,100}%`,
  String.raw`\b(?:htpasswd -\w{0,4}b\w{0,4}|mosquitto_passwd -b)(?: [\w./~-]{1,100}){1,2} (?=\S+(?:$|[\r\n]))`,
  String.raw`\brabbitmqctl (?:add_user|change_password) \S{1,100} `,
  String.raw`-pass(?:in|out|word)? pass:`,
  String.raw`\bsecret set${LATER} (?:-b|--body|--value) `,
  String.raw`(?<=vault )login `,
  String.raw`\b(?:IDENTIFIED(?: WITH \w{1,40})? BY|identified by|PASSWORD|(?<=with |login |encrypted )password) (?=['"])`,
  String.raw`\bmachine \S{1,100}\s{1,9}login \S{1,100}\s{1,9}password `,
]

const READS_A_PASSWORD = String.raw` ?\| ?(?:sudo (?:-\w )?-S|[^\r\n|]{0,100}(?:--password-stdin|--with-token|passwd --stdin|--passphrase-fd|secret (?:put|set|create)))`

const IN_COMMAND = new RegExp(
  [
    `(?:${LEADS.join('|')})${VALUE}`,
    String.raw`\b(?:echo|printf)(?: -n)? ${VALUE}(?=${READS_A_PASSWORD})`,
    String.raw`\becho ["']?\w{1,40}:([^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd`,
    String.raw`\b(?:sqlplus|expdp|impdp|rman target)(?: -\w{1,9})? \w{1,40}/([^\s@]{1,100})`,
  ].join('|'),
  'dy',
)

/** A line of `.pgpass`. */
const HOST_AND_LOGIN =
  /:(?:\d{4,5}|\*):(?<=^(?:[a-z*][\w.*-]{0,100}|[\d.]{7,15}):[\d*]+:)[a-z*][\w-]{0,64}:[\w*-]{1,64}:(\S{1,200})$/dgm

const ARGUMENT = String.raw`(?:"[^"\r\n]{1,200}"|'[^'\r\n]{1,200}'|[\w.]{1,40})`
/** The last of several arguments, of something that logs in. */
const IN_LOGIN_CALL = new RegExp(
  String.raw`(?:[lL]og_?[iI]n|[sS]ign_?[iI]n\w{0,30}|[aA]uth(?:enticate|entication)?|[cC]redentials?|getConnection|simple_bind_s)(?: ?= ?)?\(\s{0,20}(?:${ARGUMENT},\s{0,20}){1,2}${STRING}\s{0,20}\)`,
  'dy',
)
/** What a client is made with, if it looks like a key. */
const IN_CLIENT_CALL = new RegExp(
  String.raw`(?:Client|Api|API|SDK|Bot)\((?:${ARGUMENT}, ?)?["']([\w.:+/=-]{20,200})["'](?!, ?["'])`,
  'dy',
)

/** How each match of the patterns above begins. */
const findCues = cueFinder(
  `mysql mariadb 7z unrar rar sshpass login log_in mongo cqlsh cypher- sqlcmd bcp ipmitool mosquitto
  zip unzip redis- valkey- ldap add- ssh-keygen openssl curl wget http smbclient rpcclient htpasswd
  rabbitmqctl -pass secret identified password machine echo printf sqlplus expdp impdp rman signin
  sign_in auth credential getconnection simple_bind client api( sdk( bot(`.split(/\s+/),
)

const isPassword = (value: string): boolean =>
  isLiteral(value) || (!isPlaceholder(value) && !isPath(value) && isUnwordly(value))

/** Passwords in command lines, SQL and calls. Flags with a telling name count as fields. */
export function inArguments(text: string): Span[] {
  const cues = findCues(text)
  return [
    captures(matchesAt(text, IN_COMMAND, cues), isPassword),
    captures(matchesAt(text, IN_LOGIN_CALL, cues), isPassword),
    captures(matchesAt(text, IN_CLIENT_CALL, cues), (value) => isLiteral(value) && isRandom(value)),
    captures(matchesOf(text, HOST_AND_LOGIN), isPassword),
  ].flat()
}
