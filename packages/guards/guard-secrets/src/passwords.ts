// Masks the passwords in URLs and in connection strings.
import { COMMONPLACE, maskOf } from './mask.ts'

const IN_URL = /(:\/\/[^\s/:@"'`]{0,100}:)([^\s/@"'`{}<>[\]]{6,200})(?=@)/g

/** A setting stands by itself: it is no property, option or later argument. A `PWD` that holds a path is the shell's. */
const NAME = /(?<![^\s;&?"'`=>])(?<!, )(?:password|pwd(?!=\/|=[a-z]:\\)|accountkey)=/
const VALUES = [
  // ODBC's `;Pwd={a;b}`. Without the semicolon it is JSX.
  /(?<=; ?\w+=)\{[^\n}]{6,200}\}|\{[^\n}]{6,200}\}(?=;)/,
  // A quote with no word after it ends a string in source code.
  /(?:'\w[^\n"']{5,200}'|"\w[^\n"']{5,200}")/,
  // In a URL's query, `&` ends the value.
  /(?<=(?:[?&]|&amp;)\w+=)(?:(?!<\/|\\")[^\s;&"'`]){1,400}/,
  /(?!\{)(?:(?!<\/|\\")[^\s;"'`]){1,400}/,
]
const SETTING = new RegExp(`(${NAME.source})(${VALUES.map(({ source }) => source).join('|')})`, 'gi')
/** What makes a line with a password a connection string, before the password or after it. */
const NEIGHBOUR =
  /(?<![\w.$-])(?:(?:server|data source|host|user ?(?:id|name)?|uid|database|dbname|dsn|accountname)=[^\s"`=]|jdbc:)|:\/\/[^\s?]{1,200}\?/i
const NEAR = 400

/** What documentation, templates and source code write in place of a password. */
const STAND_INS = [
  COMMONPLACE,
  // yourpassword, xxxxxx
  /^((my|your|proxy|user|db)[_-]?)?(pass(word)?|secret|token|redacted)$|^(.)\5+$/i,
  // $PASSWORD, $env:PW, $this->password, %PASSWORD%, %(password)s, :password, @password
  /^\$[\w$.:>-]+$|^%\w+%$|^%\(|^[:@][a-z_]+$/i,
  // ${PASSWORD}, $(cat file), #{password}, {{password}}, <password>, [password]
  /[$#{]\{|\$\(|^<|^\[[a-z]/i,
  // {password}, {config.db2.password}, {quote(password)}
  /^\{([a-z_.]|\d(?![a-z\d]))+([}([!]|$)/i,
]
/** An expression in source code: `config.password`, `db_password`, `getpass()`, `args[1]`, or an argument before its comma. */
const CODE = /^[a-z_]+(\.[a-z_.]+|_pass(word)?)\)?$|^[a-z_.]+[([](.*[)\]])?$|,$/i

const isStandIn = (value: string): boolean => value.length < 6 || STAND_INS.some((pattern) => pattern.test(value))

export function maskPasswords(text: string): string {
  const mask = (whole: string, start: string, value: string): string =>
    isStandIn(value.replace(/^["']|["']$/g, '')) ? whole : start + maskOf('password')
  const masked = text.includes('://') ? text.replace(IN_URL, mask) : text
  if (!/(password|pwd|accountkey)=/i.test(masked)) return masked
  return masked.replace(SETTING, (whole, start: string, value: string, at: number) => {
    if (CODE.test(value)) return whole
    const before = masked.slice(Math.max(0, at - NEAR), at)
    const [after] = masked.slice(at + whole.length, at + whole.length + NEAR).split('\n', 1)
    return NEIGHBOUR.test(`${before.slice(before.lastIndexOf('\n') + 1)} ${after}`) ? mask(whole, start, value) : whole
  })
}
