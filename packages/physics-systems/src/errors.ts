// How bad input is refused. It imports no kernel, so that /transform can share it.

/** Returns what is wrong with a value, as a clause that starts with its name, or nothing. */
export type Rule = (value: unknown, name: string) => string | undefined
export type Rules = Readonly<Record<string, Rule>>

/** `eid` is the entity concerned, if there is one. */
export function fail(caller: string, eid: number | undefined, problem: string): never {
  throw new Error(`Tickwise: ${caller}${eid === undefined ? '' : ` on entity ${eid}`}: ${problem}.`)
}

export function check(
  caller: string,
  eid: number | undefined,
  name: string,
  value: unknown,
  rule: Rule,
): void {
  const problem = rule(value, name)
  if (problem) fail(caller, eid, problem)
}

export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40))
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  return Array.isArray(value) ? 'an array' : 'an object'
}

export function rule(expected: string, holds: (value: unknown) => boolean): Rule {
  return (value, name) => (holds(value) ? undefined : `${name} must be ${expected}, not ${show(value)}`)
}

export const anObject = /* @__PURE__ */ rule(
  'an object',
  (value) => typeof value === 'object' && value !== null,
)

/** An object with only these fields. At the top level, pass '' as its name. */
export function fields(rules: Rules, required: readonly string[] = []): Rule {
  const byKey = new Map(Object.entries(rules))
  return (value, name) => {
    if (typeof value !== 'object' || value === null) return anObject(value, name || 'the options')
    const object = value as Record<string, unknown>
    for (const key in object) {
      const rule = byKey.get(key)
      if (!rule) return `there is no option "${pathTo(name, key)}". Use ${Object.keys(rules).join(', ')}`
      const field = object[key]
      // The full name is built only once it is needed.
      if (field !== undefined && rule(field, key)) return rule(field, pathTo(name, key))
    }
    for (const key of required) if (object[key] === undefined) return rules[key](undefined, pathTo(name, key))
    return undefined
  }
}

const pathTo = (name: string, key: string) => (name ? `${name}.${key}` : key)
