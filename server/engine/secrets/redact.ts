import { isRecord } from '../base/data.ts';
import { MAX_NESTING } from '../base/limits.ts';
import { applyEdits, type Span } from '../base/text.ts';
import { parseYaml } from '../syntax/yaml/parse.ts';
import { isHiddenParameter } from './names.ts';
import { secretsInText } from './patterns.ts';
import { credentialsInUrls, merged } from './places.ts';
import { hidesValue, isSafeToShow, isSchemaKey, type Place, secretsInValue } from './values.ts';
import { secretsInYaml } from './yaml-spans.ts';

export const MASK = '******';

const MCP_CONFIG = /^tools\/mcp\/[^/]+\/config\.ya?ml$/i;
const CONFIG = /^trismind\/config\.ya?ml$/i;
const POLICY = /^trismind\/policy\.ya?ml$/i;
const DECLARATIONS = /^(?:abilities\/.*\/node|knowledge\/retrieval)\.yaml$/;
const CODE = /\.(?:py[iw]?|[cm]?[jt]s|[jt]sx)$/i;

/** Each line of a span gets its own mask, so lines keep their numbers and indentation. */
function mask(text: string, spans: readonly Span[]): string {
  const edits = spans.map(({ start, end }) => ({
    start,
    end,
    text: text.slice(start, end).replace(/\S[^\r\n]*/g, MASK),
  }));
  return applyEdits(text, edits);
}

/** A secret may come back escaped, or one line at a time. */
function formsOf(secret: string): Set<string> {
  const lines = secret.split(/[\r\n]+/).map((line) => line.trim());
  const urlForm = new URLSearchParams({ secret }).toString().slice('secret='.length);
  return new Set([
    secret,
    JSON.stringify(secret).slice(1, -1),
    urlForm,
    encodeURIComponent(Buffer.from(secret).toString()),
    secret.replace(/^(?:bearer|basic)\s+/i, ''),
    ...lines.filter((line) => line.length >= 8),
  ]);
}

function occurrences(text: string, secret: string): Span[] {
  const spans: Span[] = [];
  if (secret.trim() === '') return spans;
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
    const end = start + secret.length;
    // Masking a very short secret inside other words would only spell it out.
    const insideWord = /[a-z\d]/i.test((text[start - 1] ?? '') + (text[end] ?? ''));
    if (secret.length >= 4 || !insideWord) spans.push({ start, end });
  }
  return spans;
}

/** For free text, such as a server's stderr, a URL or a command line. */
export function redactText(text: string, knownSecrets: Iterable<string> = []): string {
  const known = [...knownSecrets].flatMap((secret) => [...formsOf(secret)]).flatMap((form) => occurrences(text, form));
  return mask(text, merged([...known, ...secretsInText(text)]));
}

/** For a message that quotes a name. Its own words, such as "token: str", must stay readable, so only URLs are masked. */
export function redactUrls(message: string): string {
  return mask(message, merged(credentialsInUrls(message, isHiddenParameter)));
}

function placeUnder(key: string, value: unknown, place: Place): Place {
  if (place !== 'ordinary') return place;
  if (isSchemaKey(key) || key === 'inputSchema' || key === 'outputSchema') return 'schema';
  return hidesValue(key, value) ? 'hidden' : 'ordinary';
}

function redactAt(value: unknown, place: Place, depth: number, previousItem?: unknown): unknown {
  if (value === null || value === undefined) return value;
  if (depth > 2 * MAX_NESTING) return MASK;
  if (Array.isArray(value)) return value.map((item, index) => redactAt(item, place, depth + 1, value[index - 1]));
  if (isRecord(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, redactAt(item, placeUnder(key, item, place), depth + 1)]),
    );
  }
  if (place === 'hidden') return typeof value === 'string' && isSafeToShow(value) ? value : MASK;
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const secrets = secretsInValue(String(value), previousItem);
  return secrets.length > 0 ? mask(String(value), secrets) : value;
}

/** A copy of plain data that is safe to show. `key` is the key that holds it, which may be a dotted path. */
export function redactData(value: unknown, key = ''): unknown {
  const steps = key.split('.');
  // The whole key counts too: `api.key` is one name.
  const place = [...steps, key].reduce<Place>(
    (outer, step, at) => placeUnder(step, at < steps.length - 1 ? {} : value, outer),
    'ordinary',
  );
  return redactAt(value, place, 0);
}

/** What must be hidden in a project file, in order. Undefined when no line of it may be shown. */
export function secretSpans(path: string, text: string): Span[] | undefined {
  const isMcp = MCP_CONFIG.test(path);
  if (isMcp || CONFIG.test(path) || POLICY.test(path)) {
    const { root, problems } = parseYaml(text);
    if (problems.length === 0) return secretsInYaml(text, root, isMcp);
    if (!POLICY.test(path)) return undefined;
  }
  return secretsInText(text, CODE.test(path) ? 'code' : DECLARATIONS.test(path) ? 'declarations' : 'text');
}

/** The file with its secrets masked, line for line. Undefined when no line of it may be shown. */
export function redactFile(path: string, text: string): string | undefined {
  const spans = secretSpans(path, text);
  return spans && mask(text, spans);
}
