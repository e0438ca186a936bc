const rapier = (build) => async () => (await import('./engines/rapier.js')).load(build)

/** Each loads an engine, and gives a function that makes a world from a scene's options. */
export const ENGINES = {
  tickwise: async () => (await import('./engines/tickwise.js')).load(),
  box2d: async () => (await import('./engines/box2d.js')).load(),
  rapier: rapier('plain'),
  'rapier-simd': rapier('simd'),
  'rapier-deterministic': rapier('deterministic'),
  planck: async () => (await import('./engines/planck.js')).load(),
  matter: async () => (await import('./engines/matter.js')).load(),
}
