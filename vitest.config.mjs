import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/install/**', 'test/editors/**', 'test/windows/**'],
    globalSetup: 'test/support/build-first.ts',
    setupFiles: 'test/support/each-file.ts',
    // One script-parser worker then serves many test files.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
