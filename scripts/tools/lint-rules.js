// The one rule of typescript-eslint's strict set that Oxlint lacks. There it is called
// `no-unused-destructure-type-properties`.

/**
 * The parts of a syntax tree that the rule looks at.
 * @typedef {object} Node
 * @property {string} type
 * @property {boolean} [computed]
 * @property {{ name?: string, value?: unknown }} [key]
 * @property {Node} [value]
 * @property {Node} [left]
 * @property {Node[]} [properties]
 * @property {Node[]} [members]
 * @property {{ typeAnnotation: Node } | null} [typeAnnotation]
 *
 * @typedef {{ report: (problem: { node: Node, message: string }) => void }} Context
 */

/** @param {Node} node */
const keyName = ({ key, computed }) => (key && !computed ? String(key.name ?? key.value) : null)

/**
 * @param {Node | undefined} pattern
 * @param {Node | undefined} type
 * @returns {Node[]}
 */
function unusedMembers(pattern, type) {
  const properties = (pattern?.left ?? pattern)?.properties
  // A rest element or a computed key may take any member.
  if (!properties || !type?.members || properties.some((one) => keyName(one) === null)) return []
  return type.members.flatMap((member) => {
    if (keyName(member) === null) return []
    const taken = properties.find((one) => keyName(one) === keyName(member))
    return taken ? unusedMembers(taken.value, member.typeAnnotation?.typeAnnotation) : [member]
  })
}

export default {
  meta: { name: 'baton' },
  rules: {
    'no-unused-type-members': {
      /** @param {Context} context */
      create: (context) => ({
        /** @param {Node} pattern */
        ObjectPattern(pattern) {
          for (const node of unusedMembers(pattern, pattern.typeAnnotation?.typeAnnotation)) {
            context.report({ node, message: 'The pattern never takes this member of its type.' })
          }
        },
      }),
    },
  },
}
