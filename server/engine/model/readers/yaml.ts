import { firstLine, type Span } from '../../base/text.ts';
import type { ReferencePlace } from '../../schema/file-schema.ts';
import type { SchemaKind } from '../../base/kinds.ts';
import { findConflicts } from '../../syntax/conflicts.ts';
import { contentSpan, toData } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import type { YamlNode } from '../../syntax/yaml/tree.ts';
import { type Facts, NONE, type Source, unparsed } from '../facts.ts';
import { abilityOf } from '../layout.ts';
import { NO_NODE, type Reference, type Site, type SymbolKind } from '../reference.ts';
import { locationOf, View } from '../view.ts';
import { type Fault, repetition } from '../diagnostic.ts';
import { hasValue } from '../field-map/entries.ts';
import { nameOfEntry, type Reading } from '../field-map/reading.ts';
import type { Notation } from '../notation.ts';
import type { Spelling } from '../spelling.ts';
import { findSurprises, withoutDoubles } from './yaml-surprises.ts';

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
  const reading = spelling.read(root);
  const misfits = schema.check(root, data, firstLine(source.text));
  // Our own settings are read by no Python.
  const surprises = kind === 'settings' ? NONE : findSurprises(source.text, yamlSpan, root, schema, data);
  const faults: Fault[] = surprises.length > 0 ? withoutDoubles(misfits, surprises) : misfits;
  if (reading) faults.push(...repeatedMembers(source, reading));
  return {
    parsed: true,
    faults: faults.length > 0 ? faults : NONE,
    references: schema.referencePlaces(root).map((place) => referenceAt(source, place, spelling)),
    view: new View(source.path, spelling, {
      text: source.text,
      span: yamlSpan,
      written: data,
      hasBareKey: hasBareKey(root),
      lowered: reading?.data(),
    }),
    yamlSpan,
  };
}

function hasBareKey(node: YamlNode | undefined): boolean {
  if (node?.kind === 'seq') return node.items.some(hasBareKey);
  return node?.kind === 'map' && node.pairs.some(({ value }) => !hasValue(value) || hasBareKey(value));
}

/** In our spelling these would be one key twice, which is no YAML. */
function repeatedMembers({ path: file }: Source, reading: Reading): Fault[] {
  return reading.repeats().map(({ entry, first }) => {
    const { start, end } = locationOf(file, entry.name);
    return { start, end, ...repetition(nameOfEntry(entry) ?? '', locationOf(file, first.name)) };
  });
}

/** One piece of a written name: what it names, where it starts, and the id's text before it. */
type Piece = readonly [kind: SymbolKind, name: string, at: number, idPrefix: string];

function referenceAt({ path: file, text, resource }: Source, place: ReferencePlace, spelling: Spelling): Reference {
  const whole = contentSpan(place.scalar, text);
  const site: Site = {
    form: 'yaml',
    start: whole.start,
    end: whole.end,
    written: place.name,
    path: place.path,
    field: spelling.fieldOf(place),
    alias: place.alias,
    isKey: place.isKey ?? false,
    entry: place.entry ?? place.path,
  };
  // With escapes or folded lines in the scalar, a piece has no span of its own.
  const verbatim = whole.end - whole.start === place.name.length;
  const ability = resource.kind === 'ability' || resource.kind === 'node' ? abilityOf(resource.id) : undefined;
  let reference: Reference | undefined;
  for (const [kind, name, at, idPrefix] of piecesOf(place, ability, spelling.notation)) {
    const start = whole.start + at;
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
      at,
    };
  }
  return reference as Reference;
}

function piecesOf({ kind, name }: ReferencePlace, ability: string | undefined, notation: Notation): Piece[] {
  if (kind === 'node') return nodePieces(name, 0, ability);
  if (kind !== 'tool' && kind !== 'output') return [[kind, name, 0, '']];
  const [owner = { name, at: 0 }, member] = notation.split(kind, name) ?? [];
  if (kind === 'tool') {
    if (!member) return [['tool', owner.name, owner.at, '']];
    return [
      ['mcp', owner.name, owner.at, ''],
      ['mcp-tool', member.name, member.at, `${owner.name}/`],
    ];
  }
  if (!member) return [['output', name, 0, `${NO_NODE}.`]];
  const address = ability === undefined ? owner.name : `${ability}/${owner.name}`;
  return [...nodePieces(owner.name, owner.at, ability), ['output', member.name, member.at, `${address}.`]];
}

/** Outside an Ability, which only a project's own schema or field map allows, a Node is named by its address. */
function nodePieces(name: string, at: number, ability: string | undefined): Piece[] {
  if (ability !== undefined) return [['node', name, at, `${ability}/`]];
  const slash = name.indexOf('/');
  if (slash < 0) return [['node', name, at, '/']];
  return [
    ['ability', name.slice(0, slash), at, ''],
    ['node', name.slice(slash + 1), at + slash + 1, name.slice(0, slash + 1)],
  ];
}
