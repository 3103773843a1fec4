import type { Checkpoint } from '../../../shared/models/bundle'
import { recordsOf } from './records'

/** By session, newest first. */
export const checkpoints = recordsOf<Checkpoint[]>('checkpoint')
