import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import type { FileEdit } from '../../base/change.ts';
import { TOML_OPTIONS } from './toml-server.ts';

const HOLDS_SECRETS = /^(?:env|environment|\w*headers)$/;
/** A shorter value is a switch or a number, and masking it everywhere would garble the diff. */
const SHORTEST_SECRET = 6;

/** A diff shows the lines around ours, where other servers keep keys under any name. */
export function secretsAround({ path, before }: FileEdit): string[] {
  if (path.endsWith('.md')) return [];
  return secretsIn(path.endsWith('.toml') ? parseToml(before, TOML_OPTIONS) : parseJson(before));
}

function secretsIn(value: unknown, isHidden = false): string[] {
  if (typeof value === 'string') return isHidden && value.length >= SHORTEST_SECRET ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => secretsIn(inner, isHidden || HOLDS_SECRETS.test(key)));
}
