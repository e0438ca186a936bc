/** The 16 bits of a hash that travel. A desync that slips past one tick's is caught by the next. */
export const checksumOf = (hash: string): number => Number.parseInt(hash.slice(-4), 16)
