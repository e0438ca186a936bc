import { Container } from 'pixi.js'

/** What a value must be: a test, and the words that finish "… must be". */
export interface Rule {
  expected: string
  accepts(value: unknown): boolean
}

export const rule = (expected: string, accepts: Rule['accepts']): Rule => ({ expected, accepts })

/** Whether the value is an object in which each of these keys holds a finite number. */
export const hasFinite = (value: unknown, ...keys: string[]): boolean =>
  keys.every((key) => Number.isFinite((value as Record<string, unknown> | null | undefined)?.[key]))

export const finite = rule('a finite number', Number.isFinite)
export const positive = rule('a finite number above 0', (v) => Number.isFinite(v) && (v as number) > 0)
export const notNegative = rule('a finite number, 0 or more', (v) => Number.isFinite(v) && (v as number) >= 0)
export const flag = rule('true or false', (value) => typeof value === 'boolean')
export const callback = rule('a function', (value) => typeof value === 'function')
export const plainObject = rule('an object', (value) => typeof value === 'object' && value !== null)
export const point = rule('{ x, y } with finite numbers', (value) => hasFinite(value, 'x', 'y'))
export const liveContainer = rule(
  'a Pixi Container that is not destroyed',
  (value) => value instanceof Container && !value.destroyed,
)

export const oneOf = (choices: readonly unknown[]): Rule =>
  rule(`one of ${choices.join(', ')}`, (value) => choices.includes(value))

export function fail(message: string): never {
  throw new Error(`Tickwise: ${message}.`)
}

export function check(subject: string, value: unknown, { expected, accepts }: Rule): void {
  if (!accepts(value)) fail(`${subject} must be ${expected}, not ${describe(value)}`)
}

/** Refuses options that have no rule, and values that break theirs. `undefined` stands for the default. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options,
  rules: Record<keyof Options, Rule>,
): void {
  check(`${caller}: the options`, options, plainObject)
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      fail(`${caller}: there is no option "${name}". Use ${Object.keys(rules).join(', ')}`)
    }
    if (value !== undefined) check(`${caller}: ${name}`, value, rules[name as keyof Options])
  }
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  if (Object.getPrototypeOf(value) !== Object.prototype) {
    const { destroyed, length } = value as { destroyed?: boolean; length?: number }
    const size = length === undefined ? '' : ` of length ${length}`
    return `${destroyed ? 'a destroyed' : 'an instance of'} ${value.constructor?.name}${size}`
  }
  const entries = Object.entries(value).map(
    ([key, v]) => `${key}: ${typeof v === 'object' ? '…' : String(v)}`,
  )
  return `{ ${entries.join(', ')} }`
}
