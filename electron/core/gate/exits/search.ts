import { type Exits, SESSION } from './owners'

export const searchExits: Exits<'search'> = {
  'search.query': { rows: ({ hits }) => hits.map((hit) => [hit, { [hit.kind]: hit.id }]) },
  'search.inSession': SESSION,
}
