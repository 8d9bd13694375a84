import { listAt, stringAt } from '../../base/data.ts';
import { redactData } from '../../secrets/redact.ts';
import type { Unchecked } from '../../model/values.ts';

/** A server's URL or command line. Redacted word by word, so that a secret with a space in it is hidden whole. */
export function endpointOf(config: Unchecked<'mcp'>): string | null {
  const { type } = config;
  const url = type === 'local' ? undefined : stringAt(config.url);
  const command = type === 'remote' ? undefined : stringAt(config.command);
  const words = url !== undefined ? [url] : command !== undefined ? [command, ...listAt(config.args)] : [];
  const shown = listAt(redactData(words)).filter((word) => typeof word !== 'object');
  return shown.length > 0 ? shown.join(' ') : null;
}
