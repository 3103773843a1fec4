/** `--` keeps a prompt that starts with a dash from being read as a flag. */
export const asPrompt = (text: string | null): string[] => (text === null ? [] : ['--', text])
