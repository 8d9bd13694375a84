import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withSlashes } from '../../base/paths.ts';
import { FILE_START } from '../../base/text.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { mainFileOf } from '../../model/layout.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember } from '../../model/reference.ts';
import { existenceOf } from '../../model/symbols.ts';
import { shapeAt } from '../../schema/shape.ts';
import { contentSpan, pairAt } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { factsForEditing, yamlTreeForEditing, viewForEditing } from '../half-typed.ts';
import { symbolAt, yamlPlaceAt } from '../symbol-at.ts';
import { type Jump, jumpOf, NOWHERE } from './definition.ts';
import { type Target, targetIn, targetOf, fieldTarget } from './targets.ts';
import { PORTS, MCP } from '../../model/fields.ts';
import { declaringMemberOf } from '../../model/declarations.ts';
import { schemaPathOf } from '../../model/settings.ts';
import { bundledSchema } from '../../schema/bundled.ts';

/** What gives a thing its form: a port's `type`, a Tool's signature, an MCP tool's schemas, or else the file's schema. */
export function typeDefinitionAt(project: Project, file: string, offset: number): Jump {
  const found = symbolAt(project, file, offset);
  if (found) return jumpOf(found.span, typesOf(project, found.symbol));
  const place = yamlPlaceAt(yamlTreeForEditing(project, file), offset);
  return place ? jumpOf(contentSpan(place.scalar), [schemaTarget(project, file, place.path)]) : NOWHERE;
}

function typesOf(project: Project, symbol: SymbolId): (Target | undefined)[] {
  const { kind, id } = symbol;
  const { owner, name } = splitMember(symbol);
  if (kind === 'input' || kind === 'output')
    return [fieldTarget(viewForEditing(project, 'node', owner), PORTS[kind].at(name).type, 'value')];
  if (kind === 'mcp-tool') {
    const index = mcpToolsOf(project, owner)?.get(name)?.index ?? -1;
    const { input_schema, output_schema } = MCP.tools.at(index);
    const server = viewForEditing(project, 'mcp', owner);
    const schemas = [input_schema, output_schema].flatMap((field) => fieldTarget(server, field, 'key') ?? []);
    if (schemas.length > 0) return schemas;
  }
  // A variable's value is all that there is of its type.
  if (kind === 'tool' || kind === 'mcp-tool' || kind === 'variable') return [targetOf(project, symbol)];
  if (!isFolderKind(kind) || existenceOf(project, symbol) !== 'found') return [];
  const member = declaringMemberOf(project, symbol, viewForEditing);
  return [schemaTarget(project, mainFileOf({ kind, id }), member?.view.pathOf(member.field) ?? [])];
}

/** Where the schema of `file` describes a path: in the project's own schema if that does, else in the bundled one. */
function schemaTarget(project: Project, file: string, path: YamlPath): Target | undefined {
  const kind = project.fileTypeAt(file)?.schema;
  if (!kind) return undefined;
  const { view } = factsForEditing(project, file);
  const own = posix.normalize(schemaPathOf(project, kind)?.replaceAll('\\', '/') ?? '');
  // The bundled file is in our spelling, whatever the field map makes of it.
  const ours = view ? view.fieldAt(path)?.steps : path;
  const sources = [
    ...project
      .schemaFor(kind)
      .shapes.slice(0, -1)
      .map((shape) => ({ shape, schemaFile: own, steps: path, data: view?.written })),
    ...bundledSchema(kind).shapes.map((shape) => ({
      shape,
      schemaFile: bundledSchemaFile(kind),
      steps: ours,
      data: view?.values,
    })),
  ];
  for (const { shape, schemaFile, steps, data } of sources) {
    const part = steps && shapeAt(shape, steps, data)?.parts[0];
    const pointer = part && pathTo(part.schema, shape.parts[0]?.schema);
    const text = pointer && project.store.text(schemaFile);
    if (!pointer || text === undefined) continue;
    const pair = pairAt(parseYaml(text).root, pointer);
    return pair?.key.kind === 'scalar'
      ? targetIn(schemaFile, contentSpan(pair.key), { start: pair.key.start, end: pair.value.end })
      : targetIn(schemaFile, FILE_START);
  }
  return undefined;
}

function bundledSchemaFile(kind: string): string {
  const packageRoot = import.meta.url.endsWith('.ts') ? '../../../..' : '..';
  return withSlashes(fileURLToPath(new URL(`${packageRoot}/schemas/${kind}.schema.json`, import.meta.url)));
}

function pathTo(wanted: object, root: unknown): string[] | undefined {
  const places = [{ value: root, path: [] as string[] }];
  for (const { value, path } of places) {
    if (value === wanted) return path;
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, inner] of Object.entries(value)) places.push({ value: inner, path: [...path, key] });
  }
  return undefined;
}
