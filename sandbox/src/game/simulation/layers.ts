/** Who meets whom. Whatever names no layer is on `WORLD`, and meets all that asks for it. */
export const Layer = { WORLD: 1, HERO: 2, FOE: 4, BOLT: 8, TRIGGER: 16 } as const

/** A sensor that only the hero sets off. */
export const FOR_HERO = { sensor: true, layer: Layer.TRIGGER, mask: Layer.HERO }
/** A foe's sensor. */
export const FOR_HERO_AND_BOLTS = { ...FOR_HERO, mask: Layer.HERO | Layer.BOLT }
