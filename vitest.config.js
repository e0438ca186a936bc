import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Tests import the packages by name; this condition resolves the names to their source.
  ssr: { resolve: { conditions: ['tickwise-source', 'node', 'import', 'default'] } },
  test: {
    include: ['{packages/*,sandbox,bench,testing}/test/**/*.test.ts'],
    globalSetup: ['testing/build-kernel.ts', 'testing/require-browsers.ts'],
    execArgv: ['--expose-gc'],
    // Vitest leaves one core free, which on two would run the files one at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})
