import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/windows/*.test.ts'],
    globalSetup: 'test/support/build-first.ts',
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
