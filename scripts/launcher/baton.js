#!/usr/bin/env node
// The `baton` command. On a new enough Node it only loads the built one.
import { isNewEnough } from './node-version.js'

if (isNewEnough(process.versions.node)) {
  await import(new URL('../../dist/cli/index.mjs', import.meta.url).href)
} else {
  const { rerunOnNewerNode } = await import('./newer-node.js')
  await rerunOnNewerNode()
}
