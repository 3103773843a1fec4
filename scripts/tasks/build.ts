export { build as run } from '../tools/build.ts'
