import type { Span } from '../../../shared/models/basics'
import { captures } from './captures'
import { isLiteral } from './values'

const VALUE = String.raw`(?:"([^"\r\n]{1,200})"|'([^'\r\n]{1,200})'|([^\s'"\x60\\;|&)-][^\s'"\x60\\;|]{0,200}))`
/** The rest of one command, which may continue over lines. */
const LATER = String.raw`\b(?:[^\r\n|;&\x60]|(?<=\\)\r?\n){0,300}?`

/** What comes just before a password, for programs whose flags do not say so. */
const LEADS = [
  String.raw`\b(?:mysql|mariadb)(?:dump|admin)?${LATER} -p`,
  String.raw`\bsshpass -p ?`,
  String.raw`\b(?:(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)?)${LATER} -p `,
  String.raw`\b(?:sqlcmd|mosquitto_[ps]ub|zip)${LATER} -P ?`,
  String.raw`\bredis-cli${LATER} -a `,
  String.raw`\b(?:curl|wget)${LATER} (?:-u ?|--(?:proxy-)?user[ =])["']?[^\s:'"]{0,100}:`,
  String.raw`\bhttps?${LATER} (?:-a|--auth) ["']?[^\s:'"]{1,100}:`,
  String.raw` -pass(?:in|out)? pass:`,
  String.raw`\bgh secret set${LATER} (?:-b|--body) `,
  String.raw`\bconfigure set aws_(?:secret_access_key|session_token) `,
  String.raw`\b(?:IDENTIFIED(?: WITH \w{1,40})? BY|identified by|PASSWORD|with password) (?=')`,
  String.raw`\bmachine \S{1,100}\s{1,9}login \S{1,100}\s{1,9}password `,
  String.raw`\b(?:requirepass|masterauth) `,
]

const PROGRAM =
  /mysql|mariadb|sshpass|login|mongo|sqlcmd|mosquitto|zip |redis|curl|wget|https? |pass:|secret set|configure set|identified|password '|requirepass|masterauth/i
const PASSWORD_ARGUMENT = new RegExp(`(?:${LEADS.join('|')})${VALUE}`, 'dg')

/** Passwords in command lines and SQL. Flags with a telling name count as fields. */
export function inCommands(text: string): Span[] {
  return PROGRAM.test(text) ? captures(text, PASSWORD_ARGUMENT, isLiteral) : []
}
