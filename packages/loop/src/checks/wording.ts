// The words that a rule and the direct check of the same thing share.

export const wholeNumber = (min: number, max: number): string =>
  `a whole number from ${min} ${max < Infinity ? `to ${max}` : 'up'}`

export const anyOf = (choices: readonly unknown[]): string => `one of ${choices.join(', ')}`

export const noSuchOption = (name: string, known: readonly string[]): string =>
  `there is no option "${name}". Use ${known.join(', ')}`
