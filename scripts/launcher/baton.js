#!/usr/bin/env node
// The `baton` command. On a new enough Node it only loads the built one.
import { createRequire } from 'node:module'
import { isNewEnough } from './node-version.js'

if (isNewEnough(process.versions.node)) {
  createRequire(import.meta.url)('../../dist/cli/index.cjs')
} else {
  const { rerunOnNewerNode } = await import('./newer-node.js')
  await rerunOnNewerNode()
}
