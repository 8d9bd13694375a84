import { type Resource, soleResource } from './layout.ts';
import type { Project } from './project.ts';
import { splitMember, type SymbolId, variableId, variablePath } from './reference.ts';
import { ABILITY, CONFIG, type Field, isField, MCP, memberIn, NODE, PORTS, RETRIEVAL, SKILL } from './fields.ts';
import type { View } from './view.ts';
import { type Viewer, viewOf } from './views.ts';
import type { ScopeRoot } from './prompt-scope.ts';
import { isFolderKind } from '../base/kinds.ts';

/** A field, with the file that has it. */
export interface Declaration {
  readonly view: View;
  readonly field: Field;
}

/** The parts of the Config that a prompt can read. */
export const VARIABLE_ROOTS: readonly Field[] = [CONFIG.variables, CONFIG.metadata];

export function variableField(id: string): Field {
  return { fileKind: 'config', steps: variablePath(id) };
}

/** A variable as a prompt writes it. */
export function variableNameOf(project: Project, id: string): string {
  const [root, ...names] = variablePath(id);
  return project
    .scopeOf(soleResource('prompt'))
    .write(root as ScopeRoot, ...names)
    .join('.');
}

/** The variable of this name in a map of the Config. */
export function variableIn(map: Field, ...names: string[]): SymbolId {
  return { kind: 'variable', id: variableId([...map.steps.map(String), ...names]) };
}

/** The member of a file that declares a symbol, or that would. A resource with a file of its own has none. */
export function declaringMemberOf(
  project: Project,
  symbol: SymbolId,
  viewer: Viewer = viewOf,
): Declaration | undefined {
  const { kind, id } = symbol;
  const { owner, name } = splitMember(symbol);
  if (kind === 'input' || kind === 'output')
    return { view: viewer(project, 'node', owner), field: PORTS[kind].at(name) };
  if (kind === 'variable') return { view: viewer(project, 'config'), field: variableField(id) };
  if (kind === 'knowledge') return { view: viewer(project, 'retrieval'), field: RETRIEVAL.knowledge.at(id) };
  if (kind !== 'mcp-tool') return undefined;
  const view = viewer(project, 'mcp', owner);
  return { view, field: MCP.tools.at(view.values.tools?.findIndex((tool) => tool?.name === name) ?? -1) };
}

/** Where a resource may repeat its folder's name. The key is read even where the schema does not list it. */
export function idFieldOf({ kind, id }: Resource): Field<string> | undefined {
  if (kind === 'knowledge') return { fileKind: 'retrieval', steps: [...RETRIEVAL.knowledge.at(id).steps, 'id'] };
  if (kind === 'skill') return { fileKind: kind, steps: ['id'] };
  return kind === 'ability' ? ABILITY.id : kind === 'node' ? NODE.id : kind === 'mcp' ? MCP.id : undefined;
}

/** The fields of a resource's own file that hold its id, the main one first. */
export function ownNameFieldsOf(resource: Resource): Field<string>[] {
  const id = resource.kind === 'knowledge' ? undefined : idFieldOf(resource);
  return [...(resource.kind === 'skill' ? [SKILL.name] : []), ...(id ? [id] : [])];
}

/** What a key or a value of a resource's main file declares. `field` is where it stands, and `text` what it says. */
export function symbolDeclaredBy(
  resource: Resource,
  field: Field | undefined,
  isKey: boolean,
  text: unknown,
): SymbolId | undefined {
  const { kind, id } = resource;
  if (!field) return undefined;
  if (!isKey) {
    if (isField(field, MCP.tools.at().name))
      return typeof text === 'string' ? { kind: 'mcp-tool', id: `${id}/${text}` } : undefined;
    const namesItself = ownNameFieldsOf(resource).some((own) => isField(field, own));
    return namesItself && isFolderKind(kind) ? { kind, id } : undefined;
  }
  if (!field.steps.every((step) => typeof step === 'string')) return undefined;
  if (VARIABLE_ROOTS.some((root) => memberIn(field, root) !== undefined)) return variableIn(field);
  for (const port of ['input', 'output'] as const)
    if (isField(field, PORTS[port].at())) return { kind: port, id: `${id}.${field.steps.at(-1)}` };
  return isField(field, RETRIEVAL.knowledge.at()) ? { kind: 'knowledge', id: String(field.steps.at(-1)) } : undefined;
}
