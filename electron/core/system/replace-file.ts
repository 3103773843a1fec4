/** The file is wholly old or wholly new, whenever the process dies. */
export async function replaceFile(file: string, content: string | Buffer): Promise<void> {
  // It hooks the process's signals as it loads, which a command that only reads must be spared.
  const { writeFileSync } = await import('atomically')
  writeFileSync(file, content)
}
