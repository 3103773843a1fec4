import react from '@vitejs/plugin-react'
import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite'

/** The bundled packages' licences ask to travel with them. */
const license = { fileName: 'licences.md' }

/**
 * Each of these modules of Node's costs a command several milliseconds, and most commands import
 * them without calling them. So a part of the command gets a stand-in, which loads it on first use.
 */
const loadBuiltInsOnUse: Plugin = {
  name: 'load-built-ins-on-use',
  applyToEnvironment: ({ name }) => name === 'cli',
  renderChunk: (code) =>
    code.replace(
      /^(let \w+ = )(require\("node:(?:child_process|crypto|fs\/promises|worker_threads|zlib)"\));$/gm,
      // As the prototype, it outlasts the copy that the bundler makes for a default import.
      '$1Object.create(new Proxy({}, { get: (_, key) => key === "__esModule" ? undefined : $2[key] }));',
    ),
}

function nodeBundle(name: string, format: 'es' | 'cjs' = 'es'): EnvironmentOptions {
  const extension = format === 'es' ? 'mjs' : 'cjs'
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: ['electron', 'better-sqlite3'] },
    build: {
      target: 'node20',
      outDir: `dist/${name}`,
      license,
      rolldownOptions: {
        input: `electron/${name}/index.ts`,
        output: {
          format,
          // Node reads and hashes every byte at each start, also where it has the compiled code.
          comments: false,
          entryFileNames: `index.${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
        },
      },
    },
  }
}

export default defineConfig({
  base: './',
  plugins: [react({ jsxImportSource: 'page' }), loadBuiltInsOnUse],
  resolve: { alias: [{ find: /^page\/jsx-.*/, replacement: '/renderer/ui/jsx-runtime.ts' }] },
  builder: {},
  environments: {
    client: {
      build: {
        target: 'chrome130',
        outDir: 'dist/renderer',
        license,
        // The content security policy allows no inlined fonts.
        assetsInlineLimit: 0,
        rolldownOptions: { input: 'renderer/index.html' },
      },
    },
    main: nodeBundle('main'),
    service: nodeBundle('service'),
    indexer: nodeBundle('indexer'),
    // Node loads CommonJS sooner than ES modules, and a command pays that on every run.
    cli: nodeBundle('cli', 'cjs'),
    // A sandboxed preload must be one CommonJS file.
    preload: nodeBundle('preload', 'cjs'),
  },
})
