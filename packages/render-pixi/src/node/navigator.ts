// Pixi reads `navigator.userAgent` while it loads. Node has had a navigator since version 21, but 20 has none.
if (!('navigator' in globalThis)) Object.assign(globalThis, { navigator: { userAgent: 'Node.js/20' } })

export {}
