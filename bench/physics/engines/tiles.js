/** For engines with no tile grid: a static box for each run of solid tiles, which is what their users do. */
export function addTileRuns(world, rows) {
  const shapes = rows.flatMap((tiles, row) =>
    [...tiles.join('').matchAll(/1+/g)].map(({ 0: run, index }) => ({
      box: [run.length, 1],
      x: index + run.length / 2,
      y: row + 0.5,
    })),
  )
  for (const { box, x, y } of shapes) world.add({ type: 'static', x, y, shapes: [{ box }] })
}
