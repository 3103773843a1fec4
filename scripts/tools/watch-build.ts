import { createBuilder, type Plugin, type Rolldown } from 'vite'
import { markBuildStale } from './build.ts'

/** Asset names hold a hash, so the page's HTML changes whenever any part of it does. */
const RELOAD_SCRIPT = `
const read = () => fetch('/').then((answer) => (answer.ok ? answer.text() : null), () => null)
let first = await read()
setInterval(async () => {
  const html = await read()
  first ??= html
  if (html && html !== first) location.reload()
}, 500)
`

/** Resolves after the first whole build. `onNodeSideRebuilt` is called for later ones. */
export async function watchBuild(onNodeSideRebuilt: () => void): Promise<void> {
  markBuildStale()
  process.env['NODE_ENV'] = 'development'
  const builder = await createBuilder({
    mode: 'development',
    logLevel: 'warn',
    build: { watch: {}, minify: false, sourcemap: true, chunkSizeWarningLimit: Infinity },
    plugins: [reloadOnChange()],
  })
  const environments = Object.values(builder.environments)
  const unfinished = new Set(environments.map(({ name }) => name))
  let hasNodeSideChanged = false
  let announce: () => void
  const firstBuild = new Promise<void>((resolve) => (announce = resolve))

  for (const environment of environments) {
    const watcher = (await builder.build(environment)) as Rolldown.RolldownWatcher
    watcher.on('event', ({ code }) => {
      // A bundle that fails stays unfinished, so the running Baton is left alone until it is mended.
      if (code === 'BUNDLE_START') unfinished.add(environment.name)
      if (code !== 'BUNDLE_END') return
      unfinished.delete(environment.name)
      hasNodeSideChanged ||= environment.name !== 'client'
      if (unfinished.size > 0 || !hasNodeSideChanged) return
      hasNodeSideChanged = false
      announce()
      announce = onNodeSideRebuilt
    })
  }
  return firstBuild
}

/** A file of its own, since the content security policy allows no inline script. */
function reloadOnChange(): Plugin {
  const fileName = 'assets/reload-on-change.js'
  return {
    name: 'reload-on-change',
    applyToEnvironment: ({ name }) => name === 'client',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source: RELOAD_SCRIPT })
    },
    transformIndexHtml: () => [{ tag: 'script', attrs: { type: 'module', src: `/${fileName}` } }],
  }
}
