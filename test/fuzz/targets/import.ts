import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readHostFile } from '../../../server/engine/host/mcp/host-file.ts';
import { planImport } from '../../../server/engine/refactor/mcp/plan-import.ts';
import { EMPTY_LISTING, MISSING } from '../../../server/engine/db/disk.ts';
import { diagnosticsOf } from '../../../server/engine/check/resource.ts';
import { resourcesOf } from '../../../server/engine/model/resources.ts';
import { openProject } from '../../../server/engine/host/open.ts';
import { unlessRefused } from '../checks.ts';

export const SEEDS = [
  '{"mcpServers":{"A b":{"command":"x","args":["--token","v","${HOME:-h}"],"env":{"API_KEY":"v"},"cwd":"."}}}',
  '{"servers":{/* c */"d":{"type":"http","url":"https://u:p@a.example/?token=v","headers":{"Authorization":"Bearer ${input:k}"},},},"inputs":[]}',
  '{"w":{"serverUrl":"https://a.example"},"g":{"httpUrl":"https://a.example","headers":{"K":"$K ${env:K}"},"disabled":true}}',
  '[mcp_servers.t]\nurl = "https://a.example"\nbearer_token_env_var = "T"\n[mcp_servers.l]\ncommand = "x"\nenv = { A = "b" }\n',
];

const NOTHING = { realRoot: '/project', list: () => EMPTY_LISTING, read: () => MISSING, entryAt: () => undefined };

/** Whatever is imported must be valid, which also means that it holds no literal credential. */
export function fuzz(bytes: Buffer) {
  const file = join(tmpdir(), 'trismind-fuzz', bytes[0] === '['.codePointAt(0) ? 'input.toml' : 'input.json');
  writeFileSync(file, bytes);
  const project = openProject('/project', { disk: NOTHING });
  const plan = unlessRefused(() => planImport(project, readHostFile(file, project.root)));
  if (!plan) return;
  const after = project.after(plan.change);
  assert.deepEqual(
    resourcesOf(after, 'mcp').flatMap((server) => diagnosticsOf(after, server)),
    [],
  );
}
