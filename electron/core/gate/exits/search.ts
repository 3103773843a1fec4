import { type Exits, NOBODY, SESSION } from './owners'

export const searchExits: Exits<'search'> = {
  'search.query': { rows: ({ hits }) => hits.map((hit) => [hit, { [hit.kind]: hit.id }]) },
  'search.inSession': SESSION,
  'search.recent': NOBODY,
  'search.remember': NOBODY,
  'search.clearRecent': NOBODY,
}
