import type { ErrorObject } from 'ajv';
import { stringAt, valueAt } from '../base/data.ts';
import type { Span } from '../base/text.ts';
import { isSensitiveKey } from '../secrets/names.ts';
import { entriesOf, entryOf, nodeAt, pairAt, resolve } from '../syntax/yaml/navigate.ts';
import type { YamlNode, YamlPair, YamlPath } from '../syntax/yaml/tree.ts';
import type { SchemaFault } from './file-schema.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { badKeyNameMessage, missingKeyMessage, misspeltKeyMessage, unknownKeyMessage } from './key-messages.ts';
import { pointerSteps } from './schema-document.ts';
import { type Shape, shapeAt } from './shape.ts';
import { explainValue } from './value-messages.ts';
import { findUnknownKeys, hasValue } from './walk.ts';

export interface CheckedFile {
  readonly kind: SchemaKind;
  readonly shape: Shape;
  readonly root: YamlNode | undefined;
  readonly data: unknown;
  readonly top: Span;
}

interface Candidate {
  readonly fault: SchemaFault;
  /** Candidates with the same node and topic are one fault, however many rules lead to it. */
  readonly node: object;
  readonly topic: string;
  /** For a value, what an alias stands for and the rule that it breaks: many aliases to it are one fault too. */
  readonly source?: readonly [node: object, rule: string];
  /** The lowest wins. */
  readonly rank: number;
}

const LONGEST_RANGE = 120;
/** Of several rules that one value breaks, the one that says most about what is expected. */
const RANKS = new Map([
  ['enum', 0],
  ['const', 0],
  ['type', 1],
]);
const OTHER_RANK = 2;

/** The faults of a file, in text order, from its validator's errors and its unknown keys. */
export function faultsOf(file: CheckedFile, errors: readonly ErrorObject[]): SchemaFault[] {
  const unknownKeys = findUnknownKeys(file.shape, file.root);
  if (errors.length === 0 && unknownKeys.length === 0) return [];

  const candidates = errors.flatMap((error) => candidatesOf(file, error));
  for (const { pair, mapPath, whole, shape } of unknownKeys) {
    if (shape.unknownKeys === 'ignore') continue;
    if (shape.unknownKeys === 'near-miss' && shape.nearestKeys(pair.name).length === 0) continue;
    candidates.push(unknownKey(file, pair, mapPath, whole, shape));
  }

  const reported = new Map<object, Set<string>>();
  const isFirst = (node: object, topic: string): boolean => {
    const topics = reported.get(node) ?? new Set();
    if (topics.has(topic)) return false;
    reported.set(node, topics.add(topic));
    return true;
  };
  return candidates
    .sort((a, b) => a.rank - b.rank || a.fault.start - b.fault.start)
    .filter(({ node, topic, source }) => isFirst(node, topic) && (!source || isFirst(...source)))
    .map(({ fault }) => fault)
    .sort((a, b) => a.start - b.start);
}

function candidatesOf(file: CheckedFile, error: ErrorObject): Candidate | [] {
  const { keyword, params } = error;
  // These only repeat the errors beside them.
  if (keyword === 'if' || error.propertyName !== undefined) return [];
  const path = pathOf(error.instancePath, file.data);
  const missing = stringAt(params, 'missingProperty');
  if (missing !== undefined) return missingKey(file, path, missing, stringAt(params, 'property'));
  if (keyword === 'uniqueItems')
    return wrongValue(file, error, [...path, Math.max(Number(params.i), Number(params.j))]);

  const name = stringAt(params, 'additionalProperty') ?? stringAt(params, 'unevaluatedProperty');
  const refusedName = stringAt(params, 'propertyName');
  const pair = entryOf(nodeAt(file.root, path), name ?? refusedName ?? '');
  if (!pair || (name ?? refusedName) === undefined) return wrongValue(file, error, path);

  const shape = shapeAt(file.shape, path, file.data);
  // A known key counts as unevaluated when its own branch has a fault, which is reported by itself.
  if (keyword === 'unevaluatedProperties' && shape?.keys.has(pair.name)) return [];
  if (name !== undefined || valueAt(error.schema, ['enum'])) return unknownKey(file, pair, path, undefined, shape);
  const message = badKeyNameMessage(pair.name, path, stringAt(error.schema, 'pattern'));
  return onKey(pair, 0, { code: 'schema', message, path: [...path, pair.name] });
}

function onKey(pair: YamlPair, rank: number, fault: Omit<SchemaFault, keyof Span>): Candidate {
  return { node: pair, topic: '', rank, fault: { ...spanOf(pair.key), ...fault } };
}

function unknownKey(file: CheckedFile, pair: YamlPair, mapPath: YamlPath, whole?: Shape, shape?: Shape): Candidate {
  const nearest = whole?.keys.has(pair.name) ? [] : (shape?.nearestKeys(pair.name) ?? []);
  return onKey(pair, whole ? 1 : OTHER_RANK, {
    code: 'unknown-key',
    message: unknownKeyMessage(pair.name, mapPath, whole, shape),
    path: [...mapPath, pair.name],
    ...freeKeys(nodeAt(file.root, mapPath), nearest),
  });
}

/** A key that the map already has is no fix. */
function freeKeys(map: YamlNode | undefined, names: readonly string[]): Pick<SchemaFault, 'suggestions'> {
  const suggestions = names.filter((name) => !entryOf(map, name));
  return suggestions.length > 0 ? { suggestions } : {};
}

function missingKey(file: CheckedFile, path: YamlPath, name: string, neededBy: string | undefined): Candidate {
  const map = nodeAt(file.root, path);
  const shape = shapeAt(file.shape, path, file.data);
  const misspelt = entriesOf(map).find(
    (pair) => shape && !shape.keys.has(pair.name) && hasValue(pair) && shape.nearestKeys(pair.name).includes(name),
  );
  if (misspelt) {
    const message = misspeltKeyMessage(name, misspelt.name, path);
    return onKey(misspelt, 0, { code: 'schema', message, path: [...path, misspelt.name], ...freeKeys(map, [name]) });
  }
  const isWritten = entryOf(map, name) !== undefined;
  const message = missingKeyMessage({ name, mapPath: path, shape, isWritten, neededBy });
  const span = map && path.length > 0 ? (pairAt(file.root, path)?.key ?? firstToken(map)) : file.top;
  const fault: SchemaFault = {
    ...spanOf(span),
    code: 'schema',
    message,
    path,
    ...(isWritten ? {} : { missingKey: name }),
  };
  return { node: map ? resolve(map) : file, topic: `missing ${name}`, rank: 0, fault };
}

function wrongValue(file: CheckedFile, error: ErrorObject, path: YamlPath): Candidate {
  const written = nodeAt(file.root, path);
  const node = written && resolve(written);
  const value = valueAt(file.data, path);
  const shape = shapeAt(file.shape, path, file.data);
  const explanation = explainValue({ error, path, value, node, shape, mayShow: mayShow(file.kind, path) });
  const span = written && path.length > 0 ? valueSpan(written, pairAt(file.root, path)) : file.top;
  const rank = RANKS.get(error.keyword) ?? OTHER_RANK;
  const fault: SchemaFault = { ...spanOf(span), code: 'schema', path, ...explanation };
  const source = [node ?? file, error.keyword + JSON.stringify(error.params)] as const;
  return { node: written ?? file, topic: '', source, rank, fault };
}

/** The Config and an MCP server's connection may hold a credential under any key. */
function mayShow(kind: SchemaKind, path: YamlPath): boolean {
  if (kind === 'config' || (kind === 'mcp' && path[0] !== 'type' && path[0] !== 'tools')) return false;
  return !path.some((step) => typeof step === 'string' && isSensitiveKey(step));
}

/** The value if it is one short token, else its key, so that no range runs over many lines. */
function valueSpan(node: YamlNode, pair: YamlPair | undefined): Span {
  const isBlock = node.kind === 'scalar' ? node.style === 'block' : node.kind !== 'alias' && !node.flow;
  return isBlock || node.end - node.start > LONGEST_RANGE ? (pair?.key ?? firstToken(node)) : node;
}

function firstToken(node: YamlNode): Span {
  if (node.kind === 'map') return node.pairs[0]?.key ?? node;
  if (node.kind === 'seq') return node.items[0] ? firstToken(node.items[0]) : node;
  return node.kind === 'scalar' && node.style === 'block' ? { start: node.start, end: node.start + 1 } : node;
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}

function pathOf(pointer: string, data: unknown): YamlPath {
  let value = data;
  return pointerSteps(pointer).map((name) => {
    const step = Array.isArray(value) ? Number(name) : name;
    value = valueAt(value, [step]);
    return step;
  });
}
