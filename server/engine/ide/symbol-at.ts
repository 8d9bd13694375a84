import { type Location, type Span, touches } from '../base/text.ts';
import { mainFileOf, resourceAt } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import type { Reference, SymbolId } from '../model/reference.ts';
import { isValidId } from '../model/ids.ts';
import { declarationOf } from '../model/symbols.ts';
import { contentSpan, isMergePair } from '../syntax/yaml/navigate.ts';
import type { YamlNode, YamlPath, YamlScalar } from '../syntax/yaml/tree.ts';
import { factsForEditing, referenceForEditingAt, viewForEditing } from './half-typed.ts';
import { symbolDeclaredBy, declaringMemberOf } from '../model/declarations.ts';
import { locationOf } from '../model/view.ts';

export interface FoundSymbol {
  readonly symbol: SymbolId;
  /** The one name, without quotes or qualifiers. */
  readonly span: Span;
  readonly role: 'reference' | 'declaration';
  readonly reference?: Reference;
}

export interface YamlPlace {
  /** For a key, the path of its value. */
  readonly path: YamlPath;
  readonly isKey: boolean;
  readonly scalar: YamlScalar;
}

/** The key or value that is written at an offset. */
export function yamlPlaceAt(node: YamlNode | undefined, offset: number, path: YamlPath = []): YamlPlace | undefined {
  if (!node || !touches(node, offset) || node.kind === 'alias') return undefined;
  if (node.kind === 'scalar') return node.end > node.start ? { path, isKey: false, scalar: node } : undefined;
  if (node.kind === 'seq') {
    const index = node.items.findIndex((item) => touches(item, offset));
    return yamlPlaceAt(node.items[index], offset, [...path, index]);
  }
  const pair = node.pairs.find(({ key, value }) => touches(key, offset) || touches(value, offset));
  if (!pair) return undefined;
  if (isMergePair(pair)) return yamlPlaceAt(pair.value, offset, path);
  const inner = [...path, pair.name];
  return pair.key.kind === 'scalar' && touches(pair.key, offset)
    ? { path: inner, isKey: true, scalar: pair.key }
    : yamlPlaceAt(pair.value, offset, inner);
}

/** The name of a Tool's function. While the file does not parse, its `def` line is looked for. */
function functionNameOf(project: Project, tool: string): Span | undefined {
  const file = mainFileOf({ kind: 'tool', id: tool });
  const { python } = project.facts(file);
  if (python) return python.functions.findLast(({ name }) => name === tool);
  if (!isValidId('tool', tool)) return undefined;
  const found = new RegExp(`^(?:async[ \\t]+)?def[ \\t]+${tool}\\b`, 'm').exec(project.store.text(file) ?? '');
  const end = found ? found.index + found[0].length : undefined;
  return end === undefined ? undefined : { start: end - tool.length, end };
}

function declarationAt(project: Project, file: string, offset: number): FoundSymbol | undefined {
  const resource = resourceAt(file);
  if (!resource || file !== mainFileOf(resource)) return undefined;
  const found = (symbol: SymbolId, { start, end }: Span): FoundSymbol => ({
    symbol,
    span: { start, end },
    role: 'declaration',
  });
  if (resource.kind === 'tool') {
    const name = functionNameOf(project, resource.id);
    return name && touches(name, offset) ? found({ kind: 'tool', id: resource.id }, name) : undefined;
  }
  const { view } = factsForEditing(project, file);
  const place = yamlPlaceAt(view?.tree, offset);
  if (!place) return undefined;
  const { path, isKey, scalar } = place;
  const standing = view?.standingOf(path, isKey);
  const symbol = standing && symbolDeclaredBy(resource, standing.field, standing.isKey, scalar.value);
  return symbol && found(symbol, contentSpan(scalar, project.store.text(file)));
}

/** In `[plan](nodes/plan/)` the label names the Node too. Any other label is free text. */
function linkLabelAt(project: Project, file: string, offset: number): FoundSymbol | undefined {
  for (const reference of factsForEditing(project, file).references) {
    const { site, name, target } = reference;
    if (site.form !== 'link' || !touches(site.link.label, offset)) continue;
    const { start, end } = site.link.label;
    if (project.store.text(file)?.slice(start, end) === name)
      return { symbol: target, span: { start, end }, role: 'reference', reference };
  }
  return undefined;
}

/** What is named or declared at an offset, in a file that may be half-typed. The symbol need not exist. */
export function symbolAt(project: Project, file: string, offset: number): FoundSymbol | undefined {
  const reference = referenceForEditingAt(project, file, offset);
  if (!reference) return linkLabelAt(project, file, offset) ?? declarationAt(project, file, offset);
  const { target, start, end } = reference;
  return { symbol: target, span: { start, end }, role: 'reference', reference };
}

function halfTypedDeclaration(project: Project, symbol: SymbolId): Location | undefined {
  if (symbol.kind === 'tool') {
    const span = functionNameOf(project, symbol.id);
    return span && { file: mainFileOf({ kind: 'tool', id: symbol.id }), start: span.start, end: span.end };
  }
  const member = declaringMemberOf(project, symbol, viewForEditing);
  if (!member || project.facts(member.view.file).parsed) return undefined;
  const name = member.view.nameNodeOf(member.field);
  return name?.kind === 'scalar' ? locationOf(member.view.file, name) : undefined;
}

/** As `declarationOf`, where the declaring file may be half-typed. */
export function declarationForEditing(project: Project, symbol: SymbolId): Location | undefined {
  const known = declarationOf(project, symbol);
  // A declaration of no width only stands for its file.
  if (known && known.end > known.start) return known;
  const mayBeDeclared = known !== undefined || (symbol.kind !== 'tool' && symbol.kind !== 'knowledge');
  return (mayBeDeclared ? halfTypedDeclaration(project, symbol) : undefined) ?? known;
}
