import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Tests run the built `bin` and its worker, so they must never see a stale build. */
export default function buildFirst() {
  execSync('npm run --silent build -- --no-types', { stdio: 'inherit' });
  // Every write keeps a history, and none of a test's may reach the user's own state folder, nor its cache.
  const state = mkdtempSync(join(tmpdir(), 'trismind-state-'));
  process.env.XDG_STATE_HOME = state;
  process.env.XDG_CACHE_HOME = join(state, 'cache');
  return () => rmSync(state, { recursive: true, force: true });
}
