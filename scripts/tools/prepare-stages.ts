import { buildIfStale } from './build.ts'
import type { Stage } from './stages.ts'
import { requireSystemPackages } from './system-packages.ts'
import { electronForTests } from './test-electron.ts'

/** Done once and first, since stages that run side by side would get in each other's way. */
export async function prepareStages(stages: Stage[]): Promise<void> {
  await requireSystemPackages(
    Object.fromEntries(stages.flatMap(({ needs }) => Object.entries(needs ?? {}))),
  )
  await Promise.all([
    stages.some((stage) => stage.needsBuild) && buildIfStale(),
    stages.some((stage) => stage.needsElectron) && electronForTests(),
  ])
}
