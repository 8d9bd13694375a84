import { FOLDER_KINDS, isFolderKind, PUBLIC_KINDS, SOUGHT_KINDS, SCHEMA_KINDS } from '../../server/engine/api/base.ts';
import {
  fieldAt,
  fieldsOf,
  type FileSchema,
  findRoot,
  idsOf,
  mcpToolsOf,
  namesIn,
  openProject,
  type Project,
  RULES,
  viewOf,
} from '../../server/engine/api/index.ts';
import { KEYED_KINDS, keysOf } from '../../server/engine/api/operations.ts';

/** An argument that is being typed. `group` is the kind in `KIND COMMAND`, and otherwise empty. */
export interface Slot {
  readonly cwd: string;
  readonly group: string;
  readonly command: string;
  readonly argument: string;
  readonly operands: readonly string[];
  readonly current: string;
}

type Source = (project: Project, slot: Slot) => readonly string[];

const WITH_KEYS = [...KEYED_KINDS, 'ability', 'node'] as const;
const CREATES = new Set(['new', 'add', 'add-json']);

/** By the argument's name. */
const SOURCES = new Map<string, Source>([
  ['ability', (project) => idsOf(project, 'ability')],
  ['id', ids],
  ['prompt', (project) => ['system', ...idsOf(project, 'node')]],
  ['target', targets],
  ['tool', tools],
  ['key', keys],
  ['value', values],
]);

/** It only reads: pressing Tab must not even recover an interrupted write. */
export function valuesFor(slot: Slot): readonly string[] {
  if (slot.argument === 'code') return RULES.map(({ code }) => code);
  if (slot.argument === 'kind' && slot.command === 'references') return SOUGHT_KINDS;
  if (slot.argument === 'kind') return slot.command === 'schema' ? SCHEMA_KINDS : PUBLIC_KINDS;
  const root = findRoot(slot.cwd);
  return root === undefined ? [] : (SOURCES.get(slot.argument)?.(openProject(root), slot) ?? []);
}

function ids(project: Project, slot: Slot): readonly string[] {
  const kind = slot.command === 'references' ? (slot.operands[0] ?? '') : slot.group;
  const members = (
    of: 'input' | 'output' | 'variable' | 'mcp-tool',
    owners: readonly string[],
    mark: string,
  ): string[] => owners.flatMap((owner) => namesIn(project, of, owner).map((name) => owner + mark + name));
  if (kind === 'input' || kind === 'output') return members(kind, idsOf(project, 'node'), '.');
  if (kind === 'variable') return members(kind, ['variables'], '.');
  if (kind === 'mcp-tool') return members(kind, idsOf(project, 'mcp'), '/');
  if (kind === '') return [...idsOf(project, 'ability'), ...idsOf(project, 'node')];
  return isFolderKind(kind) && !CREATES.has(slot.command) ? idsOf(project, kind) : [];
}

function targets(project: Project, { current }: Slot): readonly string[] {
  const kind = FOLDER_KINDS.find((candidate) => current.startsWith(`${candidate}.`));
  return kind ? idsOf(project, kind).map((id) => `${kind}.${id}`) : PUBLIC_KINDS;
}

function tools(project: Project, { group, command, operands: [server = ''] }: Slot): readonly string[] {
  const toolsOf = (id: string): { name: string; enabled: boolean }[] => [...(mcpToolsOf(project, id)?.values() ?? [])];
  if (group !== 'mcp') {
    const remote = idsOf(project, 'mcp').flatMap((id) => toolsOf(id).map(({ name }) => `${id}/${name}`));
    return [...idsOf(project, 'tool'), ...remote];
  }
  return toolsOf(server)
    .filter(({ enabled }) => command !== (enabled ? 'enable' : 'disable'))
    .map(({ name }) => name);
}

function keys(project: Project, { group, command, operands: [id] }: Slot): readonly string[] {
  const kind = WITH_KEYS.find((candidate) => candidate === group);
  if (!kind) return [];
  const data = viewOf(project, kind, id).written;
  const known = command === 'set' ? schemaKeys(project.schemaFor(kind), []) : [];
  return [...new Set([...keysOf(data).map(({ key }) => key), ...known])];
}

/** A project's own schema may be recursive. */
const DEEPEST_KEY = 4;

function schemaKeys(schema: FileSchema, path: readonly string[]): string[] {
  return fieldsOf(schema, path, undefined).flatMap(({ name, types }) => {
    const isMap = types.includes('object') && path.length < DEEPEST_KEY;
    return isMap ? schemaKeys(schema, [...path, name]) : [...path, name].join('.');
  });
}

/** Only what the schema offers: a value that is in the file may be a secret. */
function values(project: Project, { group, operands }: Slot): readonly string[] {
  const key = operands.at(-1) ?? '';
  const kind = WITH_KEYS.find((candidate) => candidate === group);
  const field = kind && fieldAt(project.schemaFor(kind), key.split('.'), undefined);
  if (!field || field.isList) return [];
  if (field.reference && isFolderKind(field.reference)) return idsOf(project, field.reference);
  return field.types.includes('boolean') ? ['true', 'false'] : field.values.map(({ value }) => String(value));
}
