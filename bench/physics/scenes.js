// Scenes in metres with y down, described to any engine. `build` may return `beforeTick`, for edits, and `quality`.

function seeded(seed) {
  let state = seed
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return low + ((high - low) * state) / 2 ** 32
  }
}

const range = (length) => Array.from({ length }, (_, i) => i)
const wall = (world, x, y, width, height, more) =>
  world.add({ type: 'static', x, y, shapes: [{ box: [width, height] }], ...more })

function bin(world, width, height, more) {
  wall(world, 0, 0.5, width + 2, 1, more)
  for (const side of [-1, 1]) wall(world, (side * (width + 1)) / 2, -height / 2, 1, height, more)
}

/** A box, a circle or a capsule, in turn, about `size` across. */
const mixedShape = (i, size) =>
  [{ box: [size, size] }, { circle: size / 2 }, { capsule: [size / 3, size * 1.25] }][i % 3]

function pyramid(world, base, centerX, floorY) {
  const add = (row, i) =>
    world.add({ x: centerX + i + (row - base + 1) / 2, y: floorY - row - 0.5, shapes: [{ box: [1, 1] }] })
  return range(base).flatMap((row) => range(base - row).map((i) => add(row, i)))
}

export function pyramidOf(base) {
  return {
    warmUp: 60,
    build(world) {
      wall(world, 0, 0.5, 2 * base, 1)
      const top = pyramid(world, base, 0, 0).at(-1)
      const quality = () => {
        const { x, y } = world.pointOf(top, 0, 0)
        return { 'drift m': Math.abs(x), 'sag m': y + base - 0.5 }
      }
      return { quality }
    },
  }
}

export function ballpit(scale = 1) {
  return {
    warmUp: 120,
    build(world) {
      const random = seeded(1)
      const columns = 125 * scale
      bin(world, 76 * scale, 60, { friction: 0.3 })
      for (const i of range(5000 * scale)) {
        const x = ((i % columns) - (columns - 1) / 2) * 0.6 + random(-0.04, 0.04)
        world.add({ x, y: -1 - Math.floor(i / columns) * 0.6, shapes: [{ circle: 0.25 }], friction: 0.3 })
      }
    },
  }
}

export function swarm(scale = 1) {
  return {
    warmUp: 60,
    gravity: 0,
    build(world) {
      const random = seeded(2)
      const side = Math.round(100 * Math.sqrt(scale))
      const half = side + 1
      const elastic = { restitution: 1, friction: 0 }
      for (const sign of [-1, 1]) {
        wall(world, sign * (half + 0.5), 0, 1, 2 * half, elastic)
        wall(world, 0, sign * (half + 0.5), 2 * half + 2, 1, elastic)
      }
      for (const i of range(side * side)) {
        const place = { x: 2 * (i % side) - side + 1, y: 2 * Math.floor(i / side) - side + 1 }
        world.add({ ...place, vx: random(-3, 3), vy: random(-3, 3), shapes: [{ circle: 0.1 }], ...elastic })
      }
    },
  }
}

/** A pile about ten deep. */
export function pile(count) {
  return {
    warmUp: 120,
    build(world) {
      const random = seeded(3)
      const columns = count / 20
      bin(world, columns * 1.25, 60)
      for (const i of range(count)) {
        const place = { x: ((i % columns) - (columns - 1) / 2) * 1.2, y: -1 - Math.floor(i / columns) * 1.2 }
        const motion = { vx: random(-3, 3), vy: random(0, 3), rotation: random(-3, 3) }
        world.add({ ...place, ...motion, shapes: [mixedShape(i, random(0.5, 0.8))], restitution: 0.2 })
      }
    },
  }
}

const pyramids = {
  warmUp: 60,
  build(world) {
    for (const floor of range(4)) {
      wall(world, 0, 0.5 - 15 * floor, 130, 1)
      for (const i of range(10)) pyramid(world, 10, 12 * i - 54, -15 * floor)
    }
  },
}

const tumbler = {
  warmUp: 180,
  build(world) {
    const sides = [-26, 26].flatMap((at) => [
      { box: [1, 53], x: at },
      { box: [53, 1], y: at },
    ])
    world.add({ type: 'kinematic', angular: 0.25, shapes: sides })
    for (const i of range(2000))
      world.add({ x: (i % 50) * 0.9 - 22, y: 22 - Math.floor(i / 50) * 0.9, shapes: [mixedShape(i, 0.6)] })
  },
}

const joints = {
  warmUp: 60,
  build(world) {
    const links = []
    const nodes = range(2500).map((i) => {
      const type = i < 50 && i % 7 === 0 ? 'static' : 'dynamic'
      return world.add({ type, x: i % 50, y: Math.floor(i / 50), shapes: [{ circle: 0.4 }], ghost: true })
    })
    nodes.forEach((node, i) => {
      if (i >= 50) links.push([nodes[i - 50], node, 0, 0.5, 0, -0.5])
      if (i % 50 > 0) links.push([nodes[i - 1], node, 0.5, 0, -0.5, 0])
    })
    for (const link of links) world.hinge(...link)
    const gapOf = ([a, b, ax, ay, bx, by]) => {
      const [from, to] = [world.pointOf(a, ax, ay), world.pointOf(b, bx, by)]
      return Math.hypot(to.x - from.x, to.y - from.y)
    }
    return { quality: () => ({ 'worst gap m': Math.max(...links.map(gapOf)) }) }
  },
}

const sleepy = {
  warmUp: 120,
  sleep: true,
  build(world) {
    const random = seeded(4)
    for (const floor of range(50)) {
      wall(world, 0, 0.5 - 4 * floor, 202, 1)
      for (const i of range(200))
        world.add({ x: 2 * (i >> 1) - 99, y: -4 * floor - 0.5 - (i & 1), shapes: [{ box: [1, 1] }] })
    }
    wall(world, 300, 0.5, 202, 1)
    for (const i of range(100))
      world.add({ x: 201 + 2 * i, y: -random(2, 6), shapes: [{ circle: 0.25 }], restitution: 1 })
  },
}

/** Each part: its place, its shape, and the part that it hinges on with the place of the hinge. */
const RAGDOLL = [
  [0, 0, { box: [0.4, 0.7] }],
  [0, -0.55, { circle: 0.17 }, 0, 0, -0.37],
  ...[-1, 1].flatMap((side, i) => [
    [side * 0.3, -0.1, { capsule: [0.07, 0.45] }, 0, side * 0.27, -0.3],
    [side * 0.3, 0.33, { capsule: [0.06, 0.42] }, 2 + 4 * i, side * 0.3, 0.12],
    [side * 0.11, 0.6, { capsule: [0.09, 0.52] }, 0, side * 0.11, 0.35],
    [side * 0.11, 1.1, { capsule: [0.08, 0.5] }, 4 + 4 * i, side * 0.11, 0.86],
  ]),
]

/** A ragdoll every other tick, each removed five seconds later. */
const ragdolls = {
  warmUp: 320,
  sleep: true,
  build(world) {
    const random = seeded(5)
    const dolls = []
    bin(world, 30, 40)
    function drop(x, y) {
      const motion = { vx: random(-2, 2), vy: 5 }
      const parts = RAGDOLL.map(([dx, dy, shape]) =>
        world.add({ x: x + dx, y: y + dy, ...motion, shapes: [shape] }),
      )
      RAGDOLL.forEach(([dx, dy, , parent, hx, hy], i) => {
        if (i > 0)
          world.hinge(
            parts[parent],
            parts[i],
            hx - RAGDOLL[parent][0],
            hy - RAGDOLL[parent][1],
            hx - dx,
            hy - dy,
            1,
          )
      })
      return parts
    }
    return {
      beforeTick(tick) {
        if (tick % 2 === 1) return
        dolls.push(drop(((tick * 3.5) % 26) - 13, -15))
        if (dolls.length > 150) for (const part of dolls.shift()) world.remove(part)
      },
    }
  },
}

/** From 0.1 to 20 m, the small ones poured over the large. */
const sizes = {
  warmUp: 180,
  sleep: true,
  build(world) {
    const random = seeded(6)
    bin(world, 100, 100)
    for (const [i, size] of [20, 14, 10, 8, 6].entries())
      world.add({ x: 21 * i - 38, y: -size * 0.7, shapes: [mixedShape(i, size)] })
    for (const i of range(60))
      world.add({
        x: (i % 20) * 4.8 - 46,
        y: -28 - 5 * Math.floor(i / 20),
        shapes: [mixedShape(i, random(1, 3.5))],
      })
    for (const i of range(2500)) {
      world.add({
        x: (i % 125) * 0.78 - 48,
        y: -43 - 0.78 * Math.floor(i / 125),
        shapes: [mixedShape(i, 0.1 * 6 ** random())],
      })
    }
  },
}

/** A level of 400 × 60 tiles, 300 runners that jump, and three bullets a tick that live for a second. */
const level = {
  warmUp: 120,
  sleep: true,
  build(world) {
    const random = seeded(7)
    const isSolid = (column, row) =>
      column % 399 === 0 ||
      row % 59 === 0 ||
      (row % 6 === 5 && (column + row * 3) % 23 < 17) ||
      (row % 6 === 4 && column % 31 === 0)
    world.addTiles(range(60).map((row) => range(400).map((column) => Number(isSolid(column, row)))))
    const freeSpot = () => ({ x: random(3, 397), y: 6 * Math.floor(random(0, 9)) + 2.5 })
    const runners = range(300).map(() =>
      world.add({ ...freeSpot(), shapes: [{ capsule: [0.3, 1.6] }], fixedRotation: true, friction: 0 }),
    )
    for (const _ of range(400)) world.add({ ...freeSpot(), shapes: [{ box: [0.8, 0.8] }] })
    const bullets = []
    return {
      beforeTick(tick) {
        for (let i = tick % 30; i < runners.length; i += 30)
          world.setVelocity(runners[i], random(-6, 6), random() < 0.3 ? -7 : 0)
        for (const _ of range(3)) {
          const motion = { vx: random() < 0.5 ? 60 : -60, vy: random(-10, 10) }
          bullets.push(
            world.add({
              ...freeSpot(),
              ...motion,
              shapes: [{ circle: 0.08 }],
              bullet: true,
              restitution: 0.5,
            }),
          )
        }
        while (bullets.length > 180) world.remove(bullets.shift())
      },
    }
  },
}

/** The scenes that the headline mean is taken over. */
export const STANDARD_SCENES = {
  pyramid: pyramidOf(100),
  pyramids,
  ballpit: ballpit(),
  tumbler,
  joints,
  swarm: swarm(),
  sleepy,
  game: pile(200),
}

export const SCENES = { ...STANDARD_SCENES, ragdolls, sizes, level }
