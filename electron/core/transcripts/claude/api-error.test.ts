import { expect, test } from 'vitest'
import { readApiError } from './api-error'

test.each([
  ["You've hit your weekly limit · resets Mon 9am", 'usage-limit'],
  ['5-hour limit reached ∙ resets 2pm', 'usage-limit'],
  ["You're out of extra usage", 'usage-limit'],
  ['API Error: Request rejected (429) · This would exceed your rate limit', 'api-error'],
  ['Server is temporarily limiting requests (not your usage limit)', 'api-error'],
  ['Credit balance is too low', 'api-error'],
  ['Context limit reached · /compact to continue', 'context-full'],
])('with no code, %j is a %s', (text, cause) => {
  expect(readApiError({}, text)).toMatchObject({ cause })
})

test('the first versions put the reset time in the text', () => {
  expect(readApiError({}, 'Claude AI usage limit reached|1750000000')).toMatchObject({
    cause: 'usage-limit',
    resetsAtMs: 1_750_000_000_000,
  })
})
