#!/usr/bin/env node
// The `baton` command. On a new enough Node it only loads the built one. It is CommonJS, since
// starting the loader of ES modules takes a tenth as long as starting Node.

/** Kept in a variable, or the type checker would read the build. */
const BUILT_COMMAND = '../../dist/cli/index.cjs'

async function main() {
  const version = process.versions.node
  if (parseInt(version) >= 24 || (await import('./node-version.mjs')).isNewEnough(version))
    module.require(BUILT_COMMAND)
  else await (await import('./newer-node.mjs')).rerunOnNewerNode()
}

void main()
