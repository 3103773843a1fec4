export { createLane, type Lane } from '../system/lane'
