const PROSE = /\.(?:md|mdx|markdown|txt|rst|adoc|org|log|jsonl|patch|diff)$/i
const DEPENDENCY_LIST =
  /(?:^|\/)(?:(?:package|composer)\.json|(?:Cargo|pyproject|libs\.versions)\.toml|go\.(?:mod|sum)|Gemfile|pubspec\.yaml|pom\.xml)$|[.-]lock(?:\.json|\.yaml)?$/

/** Text about the code. That it names a symbol does not show that the symbol exists. */
export const isProse = (path: string): boolean => PROSE.test(path)

/** Documents are reworded and versions are raised without any work being lost. */
export const isAlwaysChanging = (path: string): boolean =>
  isProse(path) || DEPENDENCY_LIST.test(path)

/** It may hold code, as a fixture or a dump of the repository does, but is not the project's code. */
export const isData = (path: string): boolean =>
  /\.(?:json|ya?ml|toml|xml|csv|snap|map|svg)$/i.test(path)

/** Where a key is what defines a name, as a dependency's does. */
export const isSettings = (path: string): boolean => /\.(?:json|ya?ml|toml)$/i.test(path)
