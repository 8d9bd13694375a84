import { groupBy } from '../../base/data.ts';
import { applyEdits } from '../../base/text.ts';
import { findLiteralCredentials, type LiteralCredential } from '../../secrets/credentials.ts';
import { isHiddenName } from '../../secrets/names.ts';
import { secretsInText } from '../../secrets/patterns.ts';
import { type Credential, credentialsInArgument, credentialsInUrls, literalIn, merged } from '../../secrets/places.ts';
import { findVariables } from '../../secrets/variables.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { mapConnectionStrings, type ServerConfig } from './server-config.ts';

export interface Secret extends LiteralCredential {
  readonly value: string;
}

/** A secret that was taken out of a config, and the variable that stands in its place. */
export interface Extracted {
  readonly name: string;
  /** Such as `env.API_TOKEN`. */
  readonly field: string;
  readonly value: string;
}

const NAMES_SOMETHING_ELSE = /(?:url|uri|endpoint|file|path|dir|name|type|mode|limit|ttl|timeout)$/i;
const SHORT_WORD = /(?:^|[-_.])(?:key|pat|pass|sig)$/i;
const SWITCH = /^(?:true|false|yes|no|on|off|0|1)$/i;
const NUMBER_PATH_OR_URL = /^(?:\d{1,6}$|[.~]{0,2}\/|[a-z]:[\\/]|[a-z]+:\/\/|\$[A-Z_(])/i;

/** Wider than the rule `mcp-secret`: one variable too many costs less than a key in the repository. */
export function mayBeSecret(name: string): boolean {
  return (isHiddenName(name) && !NAMES_SOMETHING_ELSE.test(name)) || SHORT_WORD.test(name);
}

/** All that `mcp-secret` reports, and what else looks like a secret. */
export function findSecrets(config: ServerConfig): Secret[] {
  const reported = groupBy(findLiteralCredentials(config), ({ path }) => keyOf(path));
  const secrets: Secret[] = [];
  mapConnectionStrings(config, (text, path) => {
    const likely = likelySecrets(text, path, config).filter(({ start, end }) => !SWITCH.test(text.slice(start, end)));
    for (const found of merged<Credential>([...(reported.get(keyOf(path)) ?? []), ...likely])) {
      secrets.push({ ...found, path, value: text.slice(found.start, found.end) });
    }
    return text;
  });
  return secrets;
}

/** Puts `${NAME}` in the place of each literal secret. `nameFor` gets the secret's key, such as a header's name. */
export function extractSecrets(
  config: ServerConfig,
  nameFor: (key: string, value: string) => string,
): { config: ServerConfig; extracted: Extracted[] } {
  const secrets = groupBy(findSecrets(config), ({ path }) => keyOf(path));
  const extracted: Extracted[] = [];
  const cleaned = mapConnectionStrings(config, (text, path) => {
    const edits = (secrets.get(keyOf(path)) ?? []).map(({ start, end, name: key, value }) => {
      // `${TOKEN:-literal}` already has its variable, and only loses the default.
      const own = findVariables(text).find((variable) => variable.start <= start && end <= variable.end);
      const name = own?.name ?? nameFor(key, value);
      extracted.push({ name, field: path.join('.'), value: own?.fallback?.text ?? value });
      return { start: own?.start ?? start, end: own?.end ?? end, text: `\${${name}}` };
    });
    return applyEdits(text, merged(edits));
  });
  return { config: cleaned, extracted };
}

function likelySecrets(text: string, path: YamlPath, config: ServerConfig): Credential[] {
  const [field, key] = path;
  if (field === 'auth') return [];
  const name = typeof key === 'string' ? key : 'secret';
  const byPlace =
    typeof key === 'number'
      ? credentialsInArgument(text, config.args?.[key - 1], mayBeSecret)
      : typeof key === 'string' && mayBeSecret(key)
        ? literalIn(text, key)
        : credentialsInUrls(text, mayBeSecret);
  const byLook = secretsInText(text).filter(({ start, end }) => !NUMBER_PATH_OR_URL.test(text.slice(start, end)));
  return [...byPlace, ...byLook.map((span) => ({ ...span, name }))];
}

function keyOf(path: YamlPath): string {
  return path.join('\0');
}
