import { ChevronRight, Folder, History, ListFilter, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ResumeTarget } from '../../../shared/contract/prompts'
import { withoutMarkup } from '../../../shared/format/markup'
import type { Project } from '../../../shared/models/project'
import type { SearchHit } from '../../../shared/models/search'
import { openHandoff, openSession } from '../../domain/open'
import { targetOf } from '../../domain/resume-prompt'
import type { Command } from '../../stores/commands'
import { showProject } from '../../stores/navigation'
import { leapTo } from '../../stores/reading'
import { shortcutLabel } from '../../ui/keys'
import { HitContent } from './HitContent'
import { markedWords } from './query'
import { rememberSearch } from './recent'

/** A row of the palette. */
export interface Choice {
  key: string
  group: string
  content: ReactNode
  /** What Enter does, for the footer. */
  verb: string
  run: () => unknown
  /** It changes the search, so the palette stays open. */
  staysOpen?: boolean
  /** Its resume prompt can be copied from here. */
  target?: ResumeTarget
}

function line(icon: ReactNode, title: string, note: string | null, aside?: ReactNode): ReactNode {
  return (
    <>
      {icon}
      <span className="clip">
        {title} {note && <span className={title ? 'choice-note detail' : 'detail'}>{note}</span>}
      </span>
      {aside}
    </>
  )
}

export function hitChoice(hit: SearchHit, query: string): Choice {
  const terms = markedWords(hit)
  return {
    key: `${hit.kind} ${hit.id}`,
    group: hit.kind === 'handoff' ? 'Handoffs' : 'Sessions',
    content: <HitContent hit={hit} />,
    verb: 'Open at the match',
    target: targetOf(hit),
    run() {
      rememberSearch(query, hit)
      if (hit.kind === 'handoff') {
        openHandoff(hit.handoff, { terms, line: hit.line })
        return
      }
      openSession(hit.session, hit.anchor)
      if (hit.anchor) leapTo(hit.id, hit.anchor, { query, terms, snippet: hit.snippet })
    },
  }
}

export function projectChoice({ path, label, nextStep, threads }: Project): Choice {
  const note = nextStep ? `Next: ${withoutMarkup(nextStep)}` : (threads[0]?.topic ?? null)
  return {
    key: `project ${path}`,
    group: 'Projects',
    content: line(<Folder className="dim" />, label, note),
    verb: 'Open',
    target: { folder: threads[0]?.worktree ?? path },
    run: () => showProject(path),
  }
}

export function commandChoice({ id, title, keys, run }: Command): Choice {
  const shortcut = keys?.[0] && <kbd>{shortcutLabel(keys[0])}</kbd>
  return {
    key: `command ${id}`,
    group: 'Commands',
    content: line(<ChevronRight className="dim" />, title, null, shortcut),
    verb: 'Run',
    run,
  }
}

export function filterChoice(filter: string, note: string | null, run: () => void): Choice {
  return {
    key: `filter ${filter}`,
    group: 'Filters',
    content: line(<ListFilter className="dim" />, filter, note),
    verb: 'Add the filter',
    staysOpen: true,
    run,
  }
}

export const RECENT = 'Recent searches'

export function recentChoice(query: string, run: () => void): Choice {
  return {
    key: `recent ${query}`,
    group: RECENT,
    content: line(<History className="dim" />, query, null),
    verb: 'Search again',
    staysOpen: true,
    run,
  }
}

export function clearRecentChoice(run: Choice['run']): Choice {
  return {
    key: 'clear recent',
    group: RECENT,
    content: line(<X className="dim" />, '', 'Clear recent searches'),
    verb: 'Clear',
    staysOpen: true,
    run,
  }
}
