import type { ReactNode } from 'react'

export type Tone = 'dim' | 'accent' | 'ok' | 'warn' | 'bad'

const OUTLINE = { fill: 'none', stroke: 'currentColor', strokeWidth: 1.2 }
const STROKE = {
  ...OUTLINE,
  strokeWidth: 1.5,
  strokeLinecap: 'round',
  strokeLinejoin: 'round',
} as const

const SHAPES = {
  ring: <circle cx="7" cy="7" r="4.6" {...OUTLINE} />,
  'dashed-ring': <circle cx="7" cy="7" r="4.6" strokeDasharray="2 1.6" {...OUTLINE} />,
  'small-ring': <circle cx="7" cy="7" r="2" {...OUTLINE} />,
  dot: <circle cx="7" cy="7" r="4.2" />,
  pause: <path d="M3.2 2.8h2.8v8.4H3.2zM8 2.8h2.8v8.4H8z" />,
  check: <path d="m2.5 7.5 3 3 6-7" {...STROKE} />,
  cross: <path d="m3 3 8 8m0-8-8 8" {...STROKE} />,
  back: <path d="M5 2.5 2.5 5 5 7.5M3 5h5a3 3 0 0 1 0 6H6" {...STROKE} />,
  half: (
    <>
      <circle cx="7" cy="7" r="4.6" {...OUTLINE} />
      <path d="M7 2.4a4.6 4.6 0 0 0 0 9.2z" />
    </>
  ),
  triangle: <path d="M7 1.5 13 12H1z" />,
  diamond: <path d="m7 .8 6.2 6.2L7 13.2.8 7z" />,
  'open-diamond': <path d="M7 1.6 12.4 7 7 12.4 1.6 7z" {...OUTLINE} />,
}

export type ShapeName = keyof typeof SHAPES

export function Shape({ shape, tone }: { shape: ShapeName; tone: Tone }): ReactNode {
  return (
    <svg className={tone} width="14" height="14" fill="currentColor" aria-hidden>
      {SHAPES[shape]}
    </svg>
  )
}

/** A status as shape, word and colour together. */
export function StatusMark(props: {
  shape: ShapeName
  tone: Tone
  children: ReactNode
}): ReactNode {
  return (
    <span className={`status-mark ${props.tone}`}>
      <Shape shape={props.shape} tone={props.tone} />
      {props.children}
    </span>
  )
}
