// No statement is built from a value: names and text travel as parameters.

const isNamed = (person: string, names: string): string =>
  `any(name IN [${person}.name, ${person}.github, ${person}.fullName] WHERE toLower(name) IN ${names})`

/** Some dates are strings. */
const dayOf = (value: string): string => `left(toString(${value}), 10)`

const STATUS = "coalesce(s.handoffStatus, 'pending')"
const FROM_TODAY =
  "a.created >= datetime($midnight) AND NOT 'tutorial-generated' IN coalesce(a.topics, [])"

/** People and projects are never created, so an unknown author writes nothing. */
export const INDEX_SESSION = `
  MATCH (author:Person) WHERE ${isNamed('author', '$me')}
  WITH author LIMIT 1
  MERGE (s:Session {id: $id})
  ON CREATE SET s.date = date($date), s.handoffStatus = 'pending'
  SET s.topic = $topic, s.summary = $summary, s.filePath = $filePath,
    s.author = $author, s.repoState = $repoState
  MERGE (s)-[:BY]->(author)
  WITH s
  OPTIONAL MATCH (recipient:Person) WHERE ${isNamed('recipient', '$recipient')}
  WITH s, collect(recipient)[0..1] AS recipients
  OPTIONAL MATCH (project:Project) WHERE toLower(project.name) = $project
  WITH s, recipients, collect(project) AS projects
  FOREACH (recipient IN recipients | MERGE (s)-[:HANDED_TO]->(recipient))
  FOREACH (project IN projects | MERGE (s)-[:ABOUT]->(project))
  RETURN s.id AS sessionId`

export const RESOLVE_READ = `
  MATCH (s:Session)-[:HANDED_TO]->(me:Person)
  WHERE ${isNamed('me', '$me')} AND s.handoffStatus = 'read' AND s.id <> $id
  MATCH (later:Session)-[:BY]->(me)
  WHERE ${dayOf('later.date')} > ${dayOf('coalesce(s.handoffReadDate, s.date)')}
  WITH DISTINCT s
  SET s.handoffStatus = 'done'
  RETURN count(s) AS resolved`

export const NEIGHBOURS = `
  MATCH (s:Session {id: $id})
  RETURN [(s)-[:IMPLEMENTS]->(n) | n {.id, .topic}] AS implementsHandoff,
    [(n)-[:IMPLEMENTS]->(s) | n {.id, .topic}] AS implementedBy,
    [(s)-[:CONTINUES]->(n) | n {.id, .topic}] AS continues,
    [(s)-[:ADVANCED|INVOLVES]->(n) | n {.id, .title}] AS quests,
    [(s)-[:HAS_ACTIVITY]->(n) | n {.id, .title, .type}] AS artifacts,
    [(s)-[:PRODUCED]->(n) | n {.number, .title}] AS prs`

export const OPEN_HANDOFFS = `
  MATCH (s:Session)-[:HANDED_TO]->(me:Person)
  WHERE ${isNamed('me', '$me')} AND ${STATUS} IN ['pending', 'read']
  OPTIONAL MATCH (s)-[:BY]->(author:Person)
  WITH s, head(collect(author.name)) AS author
  RETURN s.topic AS topic, ${dayOf('s.date')} AS date, author, s.filePath AS filePath,
    s.id AS sessionId, ${STATUS} AS status
  ORDER BY CASE status WHEN 'pending' THEN 0 ELSE 1 END, date DESC
  LIMIT 8`

export const STATUSES = `
  MATCH (s:Session) WHERE s.id IN $ids
  RETURN s.id AS sessionId, ${STATUS} AS status`

export const MARK_DONE = `
  MATCH (s:Session {id: $id})
  SET s.handoffStatus = 'done', s.handoffResponse = coalesce($note, s.handoffResponse)
  RETURN s.id AS id`

export const MARK_READ = `
  MATCH (s:Session {id: $id}) WHERE ${STATUS} = 'pending'
  SET s.handoffStatus = 'read', s.handoffReadDate = date($date)
  RETURN s.id AS id`

export const REOPEN = `
  MATCH (s:Session {id: $id})
  SET s.handoffStatus = 'pending'
  REMOVE s.handoffReadDate, s.handoffResponse
  RETURN s.id AS id`

export const TODAYS_ARTIFACTS = `
  MATCH (a:Artifact)-[:CONTRIBUTED_BY]->(me:Person) WHERE ${isNamed('me', '$me')} AND ${FROM_TODAY}
  RETURN a.title AS title, a.type AS type, a.filePath AS path
  ORDER BY a.created DESC
  LIMIT 5`
