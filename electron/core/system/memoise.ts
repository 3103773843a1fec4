export { default as memoise } from 'memoize'
