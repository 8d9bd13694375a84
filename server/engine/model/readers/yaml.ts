import { firstLine, type Span } from '../../base/text.ts';
import type { ReferencePlace } from '../../schema/file-schema.ts';
import type { SchemaKind } from '../../base/kinds.ts';
import { findConflicts } from '../../syntax/conflicts.ts';
import { contentSpan, toData } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import { type Facts, NONE, type Source, unparsed } from '../facts.ts';
import { abilityOf } from '../layout.ts';
import { NO_NODE, type Reference, type Site, type SymbolKind } from '../reference.ts';
import { View } from '../view.ts';
import type { Field } from '../fields.ts';

export function readYamlFile(source: Source): Facts {
  const conflicts = findConflicts(source.text);
  return conflicts.length > 0 ? unparsed(conflicts) : readYaml(source, source.resource.kind as SchemaKind, undefined);
}

/** `yamlSpan` is a frontmatter's place in the file. */
export function readYaml(source: Source, kind: SchemaKind, yamlSpan: Span | undefined): Facts {
  const { root, problems } = parseYaml(source.text, yamlSpan && { range: yamlSpan });
  if (problems.length > 0) return unparsed(problems);
  const spelling = source.spellingOf(kind);
  const { schema } = spelling;
  const data = toData(root);
  const faults = schema.check(root, data, firstLine(source.text));
  return {
    parsed: true,
    faults: faults.length > 0 ? faults : NONE,
    references: schema
      .referencePlaces(root)
      .map((place) => referenceAt(source, place, { fileKind: kind, steps: place.path })),
    view: new View(source.path, spelling, { text: source.text, span: yamlSpan, written: data }),
    yamlSpan,
  };
}

/** One piece of a written name: what it names, and the id's text before the piece. */
type Piece = readonly [kind: SymbolKind, name: string, idPrefix: string];

function referenceAt(
  { path: file, text, resource }: Source,
  place: ReferencePlace,
  field: Field | undefined,
): Reference {
  const whole = contentSpan(place.scalar, text);
  const site: Site = {
    form: 'yaml',
    start: whole.start,
    end: whole.end,
    written: place.name,
    path: place.path,
    field,
    alias: place.alias,
  };
  // With escapes or folded lines in the scalar, a piece has no span of its own.
  const verbatim = whole.end - whole.start === place.name.length;
  const ability = resource.kind === 'ability' || resource.kind === 'node' ? abilityOf(resource.id) : undefined;
  let reference: Reference | undefined;
  let start = whole.start;
  for (const [kind, name, idPrefix] of piecesOf(place, ability)) {
    const end = start + name.length;
    const target = { kind, id: idPrefix + name };
    reference = {
      file,
      start: verbatim ? start : whole.start,
      end: verbatim ? end : whole.end,
      name,
      target,
      qualifier: reference,
      site,
    };
    start = end + 1;
  }
  return reference as Reference;
}

function piecesOf({ kind, name }: ReferencePlace, ability: string | undefined): Piece[] {
  if (kind === 'node') return nodePieces(name, ability);
  if (kind === 'tool') {
    const slash = name.indexOf('/');
    if (slash < 0) return [['tool', name, '']];
    return [
      ['mcp', name.slice(0, slash), ''],
      ['mcp-tool', name.slice(slash + 1), name.slice(0, slash + 1)],
    ];
  }
  if (kind !== 'output') return [[kind, name, '']];
  const dot = name.indexOf('.');
  const node = dot < 0 ? name : name.slice(0, dot);
  const address = ability === undefined ? node : `${ability}/${node}`;
  if (dot < 0) return [['output', name, `${NO_NODE}.`]];
  return [...nodePieces(node, ability), ['output', name.slice(dot + 1), `${address}.`]];
}

/** Outside an Ability, which only a project's own schema allows, a Node is named by its address. */
function nodePieces(name: string, ability: string | undefined): Piece[] {
  if (ability !== undefined) return [['node', name, `${ability}/`]];
  const slash = name.indexOf('/');
  if (slash < 0) return [['node', name, '/']];
  return [
    ['ability', name.slice(0, slash), ''],
    ['node', name.slice(slash + 1), name.slice(0, slash + 1)],
  ];
}
