import { expect, test } from 'vitest'
import { findTerms, markTerms } from './spans'

const marked = (text, term, isAnywhere = false) =>
  findTerms(text, { texts: [term], isAnywhere }).map(({ start, end }) => [start, end].join('-'))

test.each([
  ['buttons to token', 'to', ['8-10']],
  ['pickQuokkaDelay quokkas', 'quokka', ['4-10', '16-22']],
  ['parseHTTPHeader', 'header', ['9-15']],
  ['消費税率', '税', ['2-3']],
  ['git\n  push', 'git push', ['0-10']],
  ['run npm test now', 'run `npm test` now', ['0-16']],
  ['a ** b', '**', ['2-4']],
])('in %j the word %j is marked at %j', (text, term, spans) => {
  expect(marked(text, term)).toEqual(spans)
})

test('a text that is looked for letter by letter is marked inside words too', () => {
  expect(marked('buttons', 'to', true)).toEqual(['3-5'])
})

test('a phrase is marked across elements, and counts once', () => {
  const text = (value) => ({ type: 'text', value })
  const element = (tagName, properties, ...children) => ({
    type: 'element',
    tagName,
    properties,
    children,
  })
  const tree = { type: 'root', children: [text('so git '), element('b', {}, text('push it'))] }

  markTerms(tree, { texts: ['git push'], isAnywhere: false })

  expect(tree.children).toEqual([
    text('so '),
    element('mark', {}, text('git ')),
    element('b', {}, element('mark', { dataContinues: '' }, text('push')), text(' it')),
  ])
})
