// Says on stderr whether the process has loaded SQLite, and so has done the work itself.
process.on('exit', () => {
  const isLoaded = Object.keys(require.cache).some((file) => file.includes('better-sqlite3'))
  process.stderr.write(isLoaded ? 'own core\n' : 'no core\n')
})
