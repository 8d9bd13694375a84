import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { openProject } from '../host/open.ts';
import { redactText } from '../secrets/redact.ts';
import type { WriteOptions, WriteResult } from './operation.ts';
import { runWrite } from './run-write.ts';
import { sync } from '../integrations/sync/plan.ts';
import type { Setup } from '../integrations/sync/setup.ts';
import { TOML_OPTIONS } from '../integrations/sync/toml-server.ts';

const HOLDS_SECRETS = /^(?:env|environment|\w*headers)$/;
/** A shorter value is a switch or a number, and masking it everywhere would garble the diff. */
const SHORTEST_SECRET = 6;

/** Runs `sync`. Its diff shows the lines around ours, where other servers keep keys under any name: those are masked. */
export async function runSync(root: string, input: unknown, options?: WriteOptions): Promise<WriteResult<Setup>> {
  const result = await runWrite(root, sync, input, options);
  const { store } = openProject(root);
  const secrets = result.updated.flatMap((file) => {
    const text = store.text(file) ?? '';
    return file.endsWith('.md')
      ? []
      : secretsIn(file.endsWith('.toml') ? parseToml(text, TOML_OPTIONS) : parseJson(text));
  });
  return secrets.length === 0 ? result : { ...result, diff: redactText(result.diff, secrets) };
}

function secretsIn(value: unknown, isHidden = false): string[] {
  if (typeof value === 'string') return isHidden && value.length >= SHORTEST_SECRET ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => secretsIn(inner, isHidden || HOLDS_SECRETS.test(key)));
}
