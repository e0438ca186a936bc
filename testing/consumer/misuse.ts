// Never run. If a module's types fell back to `any`, the error that its line expects would be missing.
import type { Loop } from '@tickwise/loop'
import type { FirstError } from '@tickwise/loop/callbacks'
import type { Rule } from '@tickwise/loop/checks'
import type { History } from '@tickwise/loop/history'
import type { Session } from '@tickwise/loop/rollback'
import type { Physics } from '@tickwise/physics-systems'
import type { Transforms } from '@tickwise/physics-systems/transform'
import type { Renderer } from '@tickwise/render-pixi'

export type Misuse = [
  // @ts-expect-error
  Loop['missing'],
  // @ts-expect-error
  FirstError['missing'],
  // @ts-expect-error
  Rule['missing'],
  // @ts-expect-error
  History['missing'],
  // @ts-expect-error
  Session['missing'],
  // @ts-expect-error
  Physics['missing'],
  // @ts-expect-error
  Transforms['missing'],
  // @ts-expect-error
  Renderer['loop']['missing'],
]
