type Area = Record<'x' | 'y' | 'width' | 'height', number>

export interface Placement {
  /** Without `x` and `y`, the system centres the window. */
  bounds: Area | Pick<Area, 'width' | 'height'>
  isMaximized: boolean
}

const FIRST_SIZE = { width: 1240, height: 800 }

/** Where the window was, moved wholly onto its screen. If that screen is gone, only its size. */
export function fitPlacement(kept: unknown, primary: Area, screens: readonly Area[]): Placement {
  const { bounds, isMaximized } = (kept ?? {}) as Partial<Record<keyof Placement, unknown>>
  const last = isArea(bounds) ? bounds : null
  const screen = last && screens.find((area) => holdsCentre(area, last))
  const width = Math.min((last ?? FIRST_SIZE).width, (screen ?? primary).width)
  const height = Math.min((last ?? FIRST_SIZE).height, (screen ?? primary).height)
  const place = screen && {
    x: clamp(last.x, screen.x, screen.x + screen.width - width),
    y: clamp(last.y, screen.y, screen.y + screen.height - height),
  }
  return { bounds: { ...place, width, height }, isMaximized: isMaximized === true }
}

function isArea(value: unknown): value is Area {
  const { x, y, width = 0, height = 0 } = (value ?? {}) as Partial<Area>
  return [x, y, width, height].every(Number.isInteger) && width > 0 && height > 0
}

function holdsCentre(screen: Area, window: Area): boolean {
  const x = window.x + window.width / 2 - screen.x
  const y = window.y + window.height / 2 - screen.y
  return x >= 0 && x < screen.width && y >= 0 && y < screen.height
}

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most))
