import type { Loop } from '@tickwise/loop'

/** Lengths are in pixels and times in seconds. */
export function defineComponents({ defineComponent }: Loop) {
  return {
    Hero: defineComponent(
      'Hero',
      {
        /** 1 for right and −1 for left. */
        facing: 'i8',
        /** How long a jump is still allowed after leaving the ground. */
        grace: 'f32',
        /** How long a press of jump still waits for ground. */
        jumpWish: 'f32',
        /** 1 while letting go of jump would cut the rise short. */
        isJumping: 'u8',
        /** Until the next throw. */
        reload: 'f32',
        /** Since it last came down hard. */
        sinceLanding: 'f32',
        /** Until it is back at the last lantern, or 0 while it is whole. */
        brokenFor: 'f32',
        /** Until its jumps are ordinary again. */
        oiledFor: 'f32',
      },
      { facing: 1, sinceLanding: 1 },
    ),
    /** Breaks the hero on touch. */
    Harmful: defineComponent('Harmful'),
    /** Beaten by a bolt, or by being landed on. */
    Foe: defineComponent('Foe', { points: 'u16' }),
    Beetle: defineComponent('Beetle', { facing: 'i8' }, { facing: -1 }),
    Wasp: defineComponent('Wasp'),
    Cannon: defineComponent('Cannon', { reload: 'f32' }),
    Cannonball: defineComponent('Cannonball'),
    Bolt: defineComponent('Bolt'),
    /** Removed when its time is up. */
    Fleeting: defineComponent('Fleeting', { timeLeft: 'f32' }),
    /** Goes round an ellipse, which may be flat, about (x, y). `phase` is in turns. */
    Orbit: defineComponent('Orbit', {
      x: 'f32',
      y: 'f32',
      reachX: 'f32',
      reachY: 'f32',
      period: 'f32',
      phase: 'f32',
    }),
    Platform: defineComponent('Platform', { width: 'f32' }),
    /** `age` runs from when it is first stood on. (x, y) is where it comes back. */
    Crumbling: defineComponent('Crumbling', { age: 'f32', x: 'f32', y: 'f32' }),
    Spring: defineComponent('Spring', { firedAt: 'f32' }, { firedAt: -1 }),
    Crate: defineComponent('Crate'),
    Plank: defineComponent('Plank'),
    Seesaw: defineComponent('Seesaw'),
    Cog: defineComponent('Cog'),
    Ruby: defineComponent('Ruby'),
    Lantern: defineComponent('Lantern', { isLit: 'u8' }),
    Goal: defineComponent('Goal'),
  }
}
