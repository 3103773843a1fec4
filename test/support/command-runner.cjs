// Runs the built `baton` for each message, one command after the other, which spares each the start
// of Node and the compiling. A command is over when nothing keeps the process alive, as in its own.
const fs = require('node:fs')
const { createRequire } = require('node:module')
const path = require('node:path')
const vm = require('node:vm')

const BUILD = path.resolve(__dirname, '../../dist/cli')
const WRAPPER = ['exports', 'require', 'module', '__filename', '__dirname']
const compiled = new Map()

/** Evaluates a file of the build anew, so that no command inherits another's variables. */
function load(file, loaded) {
  if (loaded.has(file)) return loaded.get(file).exports
  if (!compiled.has(file)) {
    const importModuleDynamically = vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER
    const options = { filename: file, importModuleDynamically }
    compiled.set(file, vm.compileFunction(fs.readFileSync(file, 'utf8'), WRAPPER, options))
  }
  const module = { exports: {} }
  loaded.set(file, module)
  const requireOutside = createRequire(file)
  const require = (name) =>
    name.startsWith('./') ? load(path.join(BUILD, name), loaded) : requireOutside(name)
  compiled.get(file)(module.exports, require, module, file, BUILD)
  return module.exports
}

function collect(stream) {
  const chunks = []
  stream.removeAllListeners('error')
  stream.write = (chunk, ...rest) => {
    chunks.push(Buffer.from(chunk))
    if (typeof rest.at(-1) === 'function') process.nextTick(rest.at(-1))
    return true
  }
  return () => Buffer.concat(chunks).toString()
}

/** Returns a way to take back the listeners that are added from now on. Node warns once they pile up. */
function markListeners() {
  const before = new Set(process.eventNames().flatMap((name) => process.rawListeners(name)))
  return () => {
    for (const name of process.eventNames()) {
      for (const one of process.rawListeners(name)) if (!before.has(one)) process.off(name, one)
    }
  }
}

process.on('message', ({ args, cwd, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name]
  Object.assign(process.env, env)
  process.chdir(cwd)
  process.argv.splice(2, Infinity, ...args)
  const [stdout, stderr] = [process.stdout, process.stderr].map(collect)
  const removeNewListeners = markListeners()

  process.channel.unref()
  process.once('beforeExit', () => {
    removeNewListeners()
    process.channel.ref()
    // Windows deletes no folder that a process stands in.
    process.chdir(__dirname)
    process.send({ code: process.exitCode ?? 0, stdout: stdout(), stderr: stderr() })
    process.exitCode = undefined
  })
  load(path.join(BUILD, 'index.cjs'), new Map())
})
