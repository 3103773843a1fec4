import type { Exits } from './owners'

export const searchExits: Exits<'search'> = {
  'search.query': { rows: ({ hits }) => hits.map((hit) => [hit, { [hit.kind]: hit.id }]) },
}
