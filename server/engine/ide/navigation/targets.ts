import { nameOf } from '../../base/paths.ts';
import { FILE_START, type Location, type Span } from '../../base/text.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { SymbolId } from '../../model/reference.ts';
import { hasResource } from '../../model/resources.ts';
import { contentSpan, nodeAt } from '../../syntax/yaml/navigate.ts';
import { factsForEditing, yamlTreeForEditing } from '../half-typed.ts';
import { declarationForEditing, symbolAt, yamlPlaceAt } from '../symbol-at.ts';
import { View } from '../../model/view.ts';
import type { Field } from '../../model/fields.ts';
import { ownNameFieldsOf } from '../../model/declarations.ts';

/** A place to go to. The span is where the cursor lands, and lies in `whole`, which is what a preview shows. */
export interface Target extends Location {
  readonly whole: Span;
}

export function isFile(project: Project, path: string): boolean {
  return project.store.entry(path)?.kind === 'file';
}

export function targetIn(file: string, { start, end }: Span, whole: Span = { start, end }): Target {
  return { file, start, end, whole: { start: Math.min(start, whole.start), end: Math.max(end, whole.end) } };
}

/** The start of a file, if it is there. It is not read, so it may be of any size or format. */
export function fileTarget(project: Project, file: string): Target | undefined {
  return isFile(project, file) ? targetIn(file, FILE_START) : undefined;
}

/** A field's key, or its value. */
export function fieldTarget(view: View, field: Field, part: 'key' | 'value'): Target | undefined {
  const { file } = view;
  const [key, value] = [view.nameNodeOf(field), view.nodeOf(field)];
  const node = part === 'key' ? key : value;
  if (!node || !value) return undefined;
  return targetIn(file, node.kind === 'scalar' ? contentSpan(node) : node, {
    start: (key ?? value).start,
    end: value.end,
  });
}

/** Each place that gives a symbol its name, the main one first. A resource that has none is declared by its file. */
export function declarationsOf(project: Project, symbol: SymbolId): Target[] {
  const declared = declarationForEditing(project, symbol);
  if (!declared) return [];
  const { kind, id } = symbol;
  if (declared.end > declared.start) return [targetIn(declared.file, declared, extentOf(project, symbol, declared))];
  if (!isFolderKind(kind)) return [fileTarget(project, declared.file) ?? []].flat();
  const text = project.store.text(declared.file);
  if (text === undefined || kind === 'knowledge') return firstFileOf(project, { kind, id });
  const whole = { start: 0, end: text.length };
  const { view } = factsForEditing(project, declared.file);
  // The data is asked first, because few files have the key and a position costs a parse.
  const names = ownNameFieldsOf({ kind, id }).flatMap(
    (field) => (view?.raw(field) === nameOf(id) && fieldTarget(view, field, 'value')) || [],
  );
  return (names.length > 0 ? names : [FILE_START]).map((name) => targetIn(declared.file, name, whole));
}

export function targetOf(project: Project, symbol: SymbolId): Target | undefined {
  return declarationsOf(project, symbol)[0];
}

/** A resource is known by its folder, even while its main file is missing. */
function firstFileOf(project: Project, resource: Resource): Target[] {
  const files = [mainFileOf(resource), ...project.filesOf(resource)];
  return files.flatMap((file) => fileTarget(project, file) ?? []).slice(0, 1);
}

/** The function, map entry or list item that a declared name heads. */
function extentOf(project: Project, { kind }: SymbolId, name: Location): Span | undefined {
  if (kind === 'tool')
    return project.facts(name.file).python?.functions.find(({ start }) => start === name.start)?.whole;
  const root = yamlTreeForEditing(project, name.file);
  const place = yamlPlaceAt(root, name.start);
  return place && nodeAt(root, place.isKey ? place.path : place.path.slice(0, -1));
}

/** The resource that a whole file stands for: it is that resource's main file, or its prompt. */
export function resourceOfFile(project: Project, file: string): SymbolId | undefined {
  const resource = resourceAt(file);
  if (!resource || !hasResource(project, resource)) return undefined;
  const { kind, id } = resource;
  const standsForIt =
    file === mainFileOf(resource) || ['prompt.md', 'ability.md'].includes(project.fileTypeAt(file)?.name ?? '');
  return isFolderKind(kind) && standsForIt ? { kind, id } : undefined;
}

export interface Subject {
  readonly symbol: SymbolId;
  /** Absent when the file as a whole stands for the symbol. */
  readonly span?: Span;
}

/** The symbol under the cursor, or else the resource that the file stands for. */
export function subjectAt(project: Project, file: string, offset: number): Subject | undefined {
  const found = symbolAt(project, file, offset);
  if (found) return found;
  const symbol = resourceOfFile(project, file);
  return symbol && { symbol };
}
