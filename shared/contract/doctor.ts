import { z } from 'zod'
import { Diagnosis } from '../models/doctor'
import type { Calls } from './call'

export const doctorCalls = {
  /** `isThorough` also has SQLite check both databases, which reads every page of them. */
  'doctor.report': {
    input: z.object({ isThorough: z.boolean().default(false) }),
    output: Diagnosis,
  },
} as const satisfies Calls
