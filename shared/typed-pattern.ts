export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/**
 * What the find bar both counts and marks: the text letter for letter, in any case. Between its
 * words a line may break, or Markdown have signs that the reader does not see.
 */
export function typedPattern(typed: string): RegExp {
  return new RegExp(typed.split(/\s+/).map(literally).join('[`*]{0,3}\\s+[`*]{0,3}?'), 'giu')
}
