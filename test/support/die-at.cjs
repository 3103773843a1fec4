// Preloaded into `baton`. Each write to a database or a file is a point, and the process is killed
// as it reaches the one that DIE_AT names. A run that survives prints how many there were.
const fs = require('node:fs')
const { syncBuiltinESMExports } = require('node:module')
const Sqlite = require('better-sqlite3')

let points = 0
const die = () => process.kill(process.pid, 'SIGKILL')
const isLast = () => ++points === Number(process.env.DIE_AT)

function watch(owner, name, beforeDying = () => {}) {
  const original = owner[name]
  owner[name] = function (...args) {
    if (isLast()) {
      beforeDying(original, ...args)
      die()
    }
    const result = original.apply(this, args)
    if (isLast()) die()
    return result
  }
}

const statements = Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1'))
const tear = (write, target, data) => write(target, data.slice(0, data.length >> 1))
watch(statements, 'run')
watch(Sqlite.prototype, 'exec')
for (const name of ['appendFileSync', 'writeFileSync']) watch(fs, name, tear)
for (const name of ['write', 'writeSync', 'rename', 'renameSync', 'linkSync', 'truncateSync'])
  watch(fs, name)
syncBuiltinESMExports()
process.on('exit', () => process.stderr.write(`points ${points}\n`))
