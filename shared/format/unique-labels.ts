import { groupBy } from '../group-by'

export function uniqueLabels(paths: readonly string[]): Map<string, string> {
  const labels = new Map<string, string>()
  const tail = (path: string, count: number): string =>
    path.split(/[\\/]/).filter(Boolean).slice(-count).join('/') || path
  let unlabelled = paths
  for (let count = 1; unlabelled.length > 0 && count < 32; count++) {
    for (const [label, [path, twin]] of groupBy(unlabelled, (one) => tail(one, count))) {
      if (path !== undefined && twin === undefined) labels.set(path, label)
    }
    unlabelled = unlabelled.filter((path) => !labels.has(path))
  }
  return labels
}
