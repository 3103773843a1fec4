const MAX_LINE_CHARS = 400

/** Inline Markdown as plain text, for a line too small to render it. Code keeps its stars. */
export function withoutMarkup(text: string): string {
  return text
    .slice(0, MAX_LINE_CHARS)
    .replace(/\[([^\]]+)\]\([^)]*\)/g, '$1')
    .replace(/`+([^`]*)`*|\*\*(\S.*?)\*\*/g, (_whole, code?: string, bold: string = '') =>
      code === undefined ? bold.replaceAll('`', '') : code,
    )
}
