import { type AnyNode, type CallExpression, parse, type TemplateLiteral } from 'acorn'
import { simple as walk } from 'acorn-walk'

// The `exec` tool takes JavaScript that calls the other tools. It is parsed here, and never run.

export interface ScriptCall {
  tool: string
  /** Undefined, in whole or in part, where only running the script would tell. */
  argument: unknown
}

/** The parser's checks of scope, and constants built from constants, could grow without bound. */
const MAX_TOKENS = 20_000
const MAX_GROWTH = 4

/** The calls of `tools.<name>(…)` in their order. None for a script that does not parse. */
export function callsInScript(script: string): ScriptCall[] {
  const calls: ScriptCall[] = []
  const values = new Constants(script.length * MAX_GROWTH)
  let tokenCount = 0
  try {
    const program = parse(script, {
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      onToken() {
        if (++tokenCount > MAX_TOKENS) throw new RangeError('Too many tokens')
      },
    })
    walk(program, {
      VariableDeclarator({ id, init }) {
        if (id.type === 'Identifier') values.declare(id.name, init)
      },
      CallExpression({ callee, arguments: [first] }) {
        if (callee.type !== 'MemberExpression' || nameOf(callee.object) !== 'tools') return
        calls.push({ tool: nameOf(callee.property), argument: values.of(first) })
      },
    })
  } catch {
    return []
  }
  return calls
}

function nameOf(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name
  return node.type === 'Literal' ? String(node.value) : ''
}

/** Works out the values that are written in the script. */
class Constants {
  private readonly declared = new Map<string, AnyNode | null | undefined>()
  private budget: number

  constructor(budget: number) {
    this.budget = budget
  }

  declare(name: string, node: AnyNode | null | undefined): void {
    this.declared.set(name, node)
  }

  of(node: AnyNode | null | undefined): unknown {
    if (!node) return undefined
    switch (node.type) {
      case 'Identifier':
        return this.named(node.name)
      case 'Literal':
        return node.value
      case 'TemplateLiteral':
        return this.template(node, 'cooked')
      case 'TaggedTemplateExpression':
        return this.template(node.quasi, 'raw')
      case 'BinaryExpression':
        return node.operator === '+' ? joined([this.of(node.left), this.of(node.right)]) : undefined
      case 'ArrayExpression':
        return node.elements.map((element) => this.of(element))
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((one) =>
            one.type === 'Property' ? [[nameOf(one.key), this.of(one.value)]] : [],
          ),
        )
      case 'CallExpression':
        return this.joinedList(node)
      default:
        return undefined
    }
  }

  private named(name: string): unknown {
    const node = this.declared.get(name)
    this.spend(node ? node.end - node.start : 0)
    return this.of(node)
  }

  private spend(chars: number): void {
    this.budget -= chars
    if (this.budget < 0) throw new RangeError('The values grow too large')
  }

  private template({ quasis, expressions }: TemplateLiteral, form: 'cooked' | 'raw'): unknown {
    return joined(
      quasis.flatMap(({ value, tail }, at) => [value[form], tail ? '' : this.of(expressions[at])]),
    )
  }

  private joinedList({ callee, arguments: [first] }: CallExpression): unknown {
    if (callee.type !== 'MemberExpression' || nameOf(callee.property) !== 'join') return undefined
    const [list, separator] = [this.of(callee.object), this.of(first)]
    if (!Array.isArray(list) || typeof separator !== 'string') return undefined
    this.spend(list.length * separator.length)
    return joined(list, separator)
  }
}

const joined = (parts: unknown[], separator = ''): string | undefined =>
  parts.every((part) => typeof part === 'string') ? parts.join(separator) : undefined
