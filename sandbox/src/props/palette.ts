/** The colours of every scene, as 0xRRGGBB. */
export const palette = {
  coral: 0xff7a6b,
  amber: 0xffb454,
  lime: 0xb5dd6b,
  teal: 0x4fd6be,
  sky: 0x5cb8ff,
  violet: 0xa98bff,
  slate: 0x48527a,
  chalk: 0xe2e6f3,
}

const { coral, amber, lime, teal, sky, violet } = palette
const spectrum = [coral, amber, lime, teal, sky, violet]

/** The colours of the spectrum in turn, for ever. */
export const nthColour = (index: number): number => spectrum[index % spectrum.length]

/** A colour that goes once round the spectrum as `turns` goes from 0 to 1. */
export function hue(turns: number): number {
  const place = (turns - Math.floor(turns)) * spectrum.length
  const index = Math.floor(place)
  const [from, to] = [nthColour(index), nthColour(index + 1)]
  const channel = (shift: number) => {
    const start = (from >> shift) & 255
    return Math.round(start + (((to >> shift) & 255) - start) * (place - index)) << shift
  }
  return channel(16) | channel(8) | channel(0)
}
