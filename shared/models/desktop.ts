import { z } from 'zod'

export const DesktopState = z.object({
  /** Why the setting has not taken effect. */
  loginProblem: z.string().nullable(),
  shortcutProblem: z.string().nullable(),
  notificationProblem: z.string().nullable(),
  lacksTray: z.boolean(),
  /** The `baton` that the app can install. Null unless the app is a packaged one. */
  command: z
    .object({ path: z.string(), isInstalled: z.boolean(), isOnPath: z.boolean() })
    .nullable(),
})
export type DesktopState = z.infer<typeof DesktopState>
