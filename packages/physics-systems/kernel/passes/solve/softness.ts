import { PI } from '../../maths/angle'
import { world } from '../../state/world'

// A soft constraint acts as a damped spring, integrated implicitly over one substep (Erin Catto, "Solver2D", 2024):
//   impulse' = scale · (impulse − mass · (velocity + rate · error))
// A rigid one has a scale of 1. Masses are the constraint's own, so a frequency means the same for any load.

/** 1/s. */
export function rateOf(hertz: f32, dampingRatio: f32): f32 {
  const omega = PI * 2 * hertz
  return hertz > 0 ? omega / (dampingRatio * 2 + world.substepTime * omega) : 0
}

export function scaleOf(hertz: f32, dampingRatio: f32): f32 {
  const turn = PI * 2 * hertz * world.substepTime
  const stiffness = turn * (dampingRatio * 2 + turn)
  return stiffness / (stiffness + 1)
}

/** A spring needs several substeps to a period, so long substeps soften it. */
export function stableHertz(hertz: f32, substepsPerPeriod: f32): f32 {
  return min(hertz, f32(1) / (substepsPerPeriod * world.substepTime))
}
