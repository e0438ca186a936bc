/** The top of the frame cap's slider, where it means no cap. */
export const UNCAPPED = 240

/** What the lab's controls edit. */
export const settings = {
  /** The scene's `count`, if it has one. */
  count: 0,
  hz: 60,
  maxFps: UNCAPPED,
  timeScale: 1,
  interpolate: true,
  /** The length of a hitch that comes at regular times, in milliseconds. */
  lag: 0,
  /** The most that any frame is held up at random, in milliseconds. */
  jitter: 0,
  overlay: { visible: false, colliders: true, contacts: true, joints: true, ghosts: false },
}
