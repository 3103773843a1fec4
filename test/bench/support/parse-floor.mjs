// The least that any reader must do: JSON.parse of every line of every transcript under a folder.
import { closeSync, openSync, readdirSync, readSync } from 'node:fs'
import path from 'node:path'

const [folder] = process.argv.slice(2)
const chunk = Buffer.allocUnsafe(2 ** 20)
let damaged = 0

for (const name of readdirSync(folder, { recursive: true })) {
  if (!name.endsWith('.jsonl')) continue
  const descriptor = openSync(path.join(folder, name))
  let rest = Buffer.alloc(0)
  for (let count; (count = readSync(descriptor, chunk)) > 0;) {
    const bytes = Buffer.concat([rest, chunk.subarray(0, count)])
    let start = 0
    for (let end; (end = bytes.indexOf(0x0a, start)) >= 0; start = end + 1) {
      try {
        JSON.parse(bytes.toString('utf8', start, end))
      } catch {
        damaged++
      }
    }
    rest = bytes.subarray(start)
  }
  closeSync(descriptor)
}
console.log(`${damaged} damaged lines`)
