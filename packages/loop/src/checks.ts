// The entry point `@tickwise/loop/checks`: how the packages, and any plugin, refuse bad input.
export * from './checks/arguments.js'
export * from './checks/refusal.js'
export * from './checks/rules.js'
