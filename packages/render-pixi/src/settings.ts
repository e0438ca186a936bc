import { checkValue, type Rule } from '@tickwise/loop/checks'

/** The rule for a setting. One whose value is an object says how to copy it. */
export type SettingRule = Rule & { copy?(value: never): object | null }

/**
 * Gives the target a property for each setting, which refuses a bad value when it is written, and writes the
 * options to them. Objects are kept as frozen copies, and the target is sealed, so that no write escapes the checks.
 */
export function exposeSettings<Target extends object, Settings extends object>(
  owner: string,
  target: Target,
  settings: Settings,
  rules: Record<keyof Settings, SettingRule>,
  options: object,
): Target & Settings {
  for (const [name, valid] of Object.entries<SettingRule>(rules)) {
    function set(value: unknown) {
      checkValue(`${owner}.${name}`, value, valid)
      Reflect.set(settings, name, valid.copy ? Object.freeze(valid.copy(value as never)) : value)
    }
    Object.defineProperty(target, name, { enumerable: true, get: () => Reflect.get(settings, name), set })
    set(Reflect.get(options, name) ?? Reflect.get(settings, name))
  }
  return Object.seal(target) as Target & Settings
}
