#!/usr/bin/env node
// The `baton` command. On a new enough Node it only loads the built one. It is CommonJS, since
// starting the loader of ES modules takes a tenth as long as starting Node.
async function main() {
  const version = process.versions.node
  if (parseInt(version) >= 24 || (await import('./node-version.js')).isNewEnough(version))
    require('../../dist/cli/index.cjs')
  else await (await import('./newer-node.js')).rerunOnNewerNode()
}

void main()
