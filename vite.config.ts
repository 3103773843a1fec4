import react from '@vitejs/plugin-react'
import { defineConfig, type EnvironmentOptions } from 'vite'

/** The bundled packages' licences ask to travel with them. */
const license = { fileName: 'licences.md' }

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
          entryFileNames: `index.${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
        },
      },
    },
  }
}

export default defineConfig({
  base: './',
  plugins: [react({ jsxImportSource: 'page' })],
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
