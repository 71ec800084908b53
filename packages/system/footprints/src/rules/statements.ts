// Tells the statements of a database's language that only read from all others.

import { isKnown } from '@belay/shell-syntax'
import type { Statements } from './rule.ts'
import { verbIn } from './verbs.ts'

const SQL_READ =
  /^[\s(]*(select|with|show|describe|desc|explain|values|table|use|begin|commit|rollback|list|match|return|pragma \w+\s*(\(|$)|set (search_path|statement_timeout|names)|\\(?:[dlxzct]\w*|conninfo|timing|pset|sf|echo|q)|\.(tables|schema|indexes|dump|mode|headers?|databases))(\b|$|(?<=\())/i
const SQL_WRITE =
  /\b(insert|update|delete|drop|truncate|alter|create|merge|into|grant|revoke|call|set\s+\w+\.|remove|\w*(terminate|cancel_backend|writefile|setval|nextval|drop_|_reset|dblink_exec|lo_unlink|reload_conf)\w*)\b/i
const SQL_TEXT_OR_COMMENT = /'(?:[^'\\]|'')*'|"\w+"(?!\s*\()|--.*|\/\*.*?\*\//g

/** A `select` may call a function of the database's own, such as `purge_old_users()`. */
function callsChange(statement: string): boolean {
  return [...statement.matchAll(/\b([a-z]+_\w+)\s*\(/gi)].some(
    ([, name = '']) => verbIn(name.toLowerCase())?.effect === 'destroys',
  )
}

function sqlReads(text: string): boolean {
  // A backslash may or may not escape a quote, so with one in a string there is no telling where that ends.
  const code = /\\'/.test(text) || text.includes('/*!') ? text : text.replace(SQL_TEXT_OR_COMMENT, ' ')
  return code
    .split(/;|\n(?=[.\\])|(?<=\s)(?=\\[a-z!])/)
    .filter((statement) => statement.trim())
    .every(
      (statement) =>
        SQL_READ.test(statement) &&
        !callsChange(statement) &&
        !SQL_WRITE.test(statement.replace(/^\s*show\s+create\b/i, '')),
    )
}

const REDIS_READ =
  /^\s*(ping|echo|info|time|role|monitor|dbsize|lastsave|keys|randomkey|[shz]?scan|exists|type|p?ttl|dump|m?get|getrange|strlen|bitcount|pfcount|h(m?get|getall|keys|vals|len|exists)|l(range|len|index|pos)|s(members|card|ismember|randmember|inter|union|diff)|z(rev)?(range(byscore|bylex)?|rank)|z(card|count|score)|x(rev)?range|x(len|info|read|pending)|p?subscribe|pubsub|object|command|json\.m?get|ft\.(search|info|_list)|(config|slowlog) (get|len)|(client|module|acl|function) (list|info|whoami)|cluster (info|nodes|slots|shards)|memory (usage|stats|doctor)|latency (latest|history|doctor))(\s|$)/i

const MONGO_READ =
  /^(find(One)?|aggregate|count\w*|estimatedDocumentCount|distinct|get\w+|list\w+|\w*[sS]tat(us|s)|version|hello|isMaster|currentOp|conf|explain|sort|limit|skip|project(ion)?|hint|pretty|toArray|forEach|map|filter|join|next|hasNext|print(json)?|log|stringify|keys|ObjectId|ISODate|Date|function)$/

function mongoReads(text: string): boolean {
  const code = text.replace(/\b(run|admin)Command\(\s*(\{\s*)?["']?(ping|serverStatus|listDatabases|dbStats)\b/g, '')
  const calls = [...code.matchAll(/([\w$]+|[\])])\s*\(/g)]
  return !/\$(out|merge)\b/.test(code) && calls.every(([, name = '']) => MONGO_READ.test(name))
}

const READS: Record<Statements['language'], (text: string) => boolean> = {
  sql: sqlReads,
  redis: (text) => text.split('\n').every((line) => !line.trim() || REDIS_READ.test(line)),
  mongo: mongoReads,
}

const LONGEST = 20_000

export function onlyRead(language: Statements['language'], texts: readonly string[]): boolean {
  const isRead = (text: string): boolean =>
    text.trim() !== '' && text.length <= LONGEST && isKnown(text) && READS[language](text)
  return texts.length > 0 && texts.every(isRead)
}
