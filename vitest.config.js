import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Tests import the packages by name; this condition resolves the names to their source.
  ssr: { resolve: { conditions: ['tickwise-source', 'node', 'import', 'default'] } },
  test: {
    include: ['{packages/*,sandbox,bench,testing}/test/**/*.test.ts'],
    globalSetup: ['testing/build-kernel.ts', 'testing/require-browsers.ts'],
    execArgv: ['--expose-gc'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})
