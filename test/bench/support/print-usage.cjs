const { isMainThread } = require('node:worker_threads')

if (isMainThread) process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))
