/** English that frames a question, and says nothing of what is asked for. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about actually after again all also am an and any anything are aren't as at be because been before
  being but by can can't could couldn't did didn't do does doesn't doing don't done ever for from get
  got had has have haven't he her here him his how i i'd i'm i've if in into is isn't it it's its just
  let's me my no not of on one or our really she should so some someone something than that that's the
  their them then there these they thing this those to too us very was wasn't we we're we've were
  weren't what what's when where whether which while who why will with won't would you your
  decide decided discuss discussed remember talk talked`.split(/\s+/),
)
