/** The first releases with both Node-API 10, which better-sqlite3 needs, and type stripping. */
export const NEEDED_NODE = '22.18, or 24 and later'

/**
 * @param {string} version
 * @returns {boolean}
 */
export function isNewEnough(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number)
  return major >= 24 || (major === 22 && minor >= 18)
}
