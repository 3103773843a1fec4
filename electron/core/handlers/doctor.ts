import { doctorReport } from '../doctor/report'
import type { SomeHandlers } from './handler'

export const handlers = {
  'doctor.report': doctorReport,
} satisfies SomeHandlers
