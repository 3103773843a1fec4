/** Orders versions such as 2.1.358. NaN, which is at least nothing, for anything else. */
function versionRank(version: string | null): number {
  const [, major, minor, patch] = /^(\d+)\.(\d+)\.(\d+)/.exec(version ?? '') ?? []
  return Number(major) * 1e10 + Number(minor) * 1e5 + Number(patch)
}

export const isAtLeast = (version: string | null, first: string): boolean =>
  versionRank(version) >= versionRank(first)
