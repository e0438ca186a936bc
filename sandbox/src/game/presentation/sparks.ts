import type { Cue } from '../simulation/world.js'
import { colors } from './art/colors.js'
import type { Pen } from './art/easel.js'
import { drawnTime, isInSight, type View } from './view.js'

interface Burst {
  count: number
  tints: number[]
  /** In pixels and seconds. */
  speed: number
  size: number
  life: number
  gravity?: number
  /** Where it starts, below the cue. */
  drop?: number
  shake?: number
}

const DUST = { count: 6, tints: [colors.cream], speed: 55, size: 3, life: 0.35, gravity: -60, drop: 13 }
const BURSTS: Partial<Record<Cue['type'], Burst>> = {
  jump: DUST,
  land: DUST,
  fizzle: { ...DUST, drop: 0 },
  spring: { ...DUST, count: 10, speed: 130, drop: 4 },
  fire: { ...DUST, count: 9, size: 6, drop: 0, tints: [colors.cream, colors.gold] },
  crumble: { count: 7, tints: [colors.stoneLight], speed: 80, size: 2.5, life: 0.6, gravity: 700 },
  beat: {
    count: 14,
    tints: [colors.cream, colors.shell],
    speed: 170,
    size: 4,
    life: 0.5,
    gravity: 400,
    shake: 3,
  },
  cog: { count: 8, tints: [colors.gold, colors.cream], speed: 100, size: 2.5, life: 0.4 },
  ruby: { count: 26, tints: [colors.ruby, colors.cream], speed: 190, size: 3.5, life: 0.8 },
  lantern: { count: 14, tints: [colors.gold], speed: 80, size: 2.5, life: 0.9, gravity: -90, drop: -14 },
  break: {
    count: 26,
    tints: [colors.coat, colors.cream, colors.gold],
    speed: 280,
    size: 4.5,
    life: 1.1,
    gravity: 700,
    shake: 8,
  },
  splash: {
    count: 26,
    tints: [colors.foam, colors.water],
    speed: 300,
    size: 4,
    life: 0.9,
    gravity: 900,
    drop: -12,
  },
  win: {
    count: 90,
    tints: [colors.gold, colors.ruby, colors.foam, colors.grassLight],
    speed: 330,
    size: 4,
    life: 2.6,
    gravity: 130,
    drop: -230,
  },
}
const POOL_SIZE = 240

const dot = (pen: Pen) => pen.circle(0, 0, 8).fill(0xffffff)

/** Puffs and sparks for cues. Each one's place is a formula of time, so a rewind draws them back together. */
export function addSparks(view: View): void {
  const { world, loop, camera, paint, layers } = view
  const cues = world.cues.frameReader()
  const sparks = Array.from({ length: POOL_SIZE }, () => {
    const shape = layers.front.addChild(paint(dot))
    return { shape, burst: DUST as Burst, bornAt: Infinity, x: 0, y: 0, speedX: 0, speedY: 0 }
  })
  let next = 0

  function emit({ x, y }: Cue, burst: Burst, bornAt: number) {
    if (burst.shake) camera.shake(burst.shake)
    for (let i = 0; i < burst.count; i++) {
      const angle = ((i + Math.random()) / burst.count) * 2 * Math.PI
      const speed = burst.speed * (0.35 + 0.65 * Math.random())
      const spark = sparks[next++ % POOL_SIZE]
      Object.assign(spark, { burst, bornAt, x, y: y + (burst.drop ?? 0) })
      spark.speedX = Math.cos(angle) * speed
      spark.speedY = Math.sin(angle) * speed
      spark.shape.tint = burst.tints[i % burst.tints.length]
    }
  }

  loop.addSystem('render', function showSparks() {
    const now = drawnTime(view)
    for (const cue of cues.read()) {
      const burst = BURSTS[cue.type]
      if (burst && isInSight(view, cue.x, 50)) emit(cue, burst, now)
    }
    for (const spark of sparks) {
      const { shape, burst } = spark
      const age = now - spark.bornAt
      // Rewound to before it was made, it never will be.
      if (age < 0) spark.bornAt = Infinity
      shape.visible = age >= 0 && age < burst.life
      if (!shape.visible) continue
      shape.x = spark.x + spark.speedX * age
      shape.y = spark.y + (spark.speedY + ((burst.gravity ?? 0) * age) / 2) * age
      shape.scale = (burst.size / 8) * Math.sqrt(1 - age / burst.life)
    }
  })
}
