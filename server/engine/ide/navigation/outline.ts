import { nameOf } from '../../base/paths.ts';
import type { Span } from '../../base/text.ts';
import { sourceFormatOf } from '../../model/knowledge-sources.ts';
import { mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Reference, SymbolKind } from '../../model/reference.ts';
import { contentSpan, isMergePair } from '../../syntax/yaml/navigate.ts';
import type { YamlNode, YamlPair, YamlPath } from '../../syntax/yaml/tree.ts';
import { factsForEditing } from '../half-typed.ts';
import { headingsOf } from './headings.ts';
import { resourceOfFile, targetIn, targetOf } from './targets.ts';
import { displayNameOf } from '../hover/declared.ts';
import { MCP, isWithinField, CONFIG, PORTS, RETRIEVAL, isField } from '../../model/fields.ts';
import { View } from '../../model/view.ts';
import { symbolDeclaredBy } from '../../model/declarations.ts';

export type OutlineKind = SymbolKind | 'map' | 'list' | 'key' | 'heading' | 'function';

/** The span is the name's, and lies in `whole`. No value is shown that could be a secret. */
export interface OutlineItem extends Span {
  readonly name: string;
  readonly kind: OutlineKind;
  readonly detail?: string;
  readonly whole: Span;
  readonly children: readonly OutlineItem[];
}

/** The outline of a file that the format names. A resource heads its main file. */
export function outlineOf(project: Project, file: string): OutlineItem[] {
  const [resource, text] = [resourceAt(file), project.store.text(file)];
  if (!resource || text === undefined || !project.fileTypeAt(file)) return [];
  if (file.endsWith('.py')) return functionsIn(project, resource, file);
  const { references, view } = factsForEditing(project, file);
  const named = new Map(
    references.filter(({ site }) => site.form === 'yaml').map((found) => [found.site.start, found]),
  );
  const children = [
    ...itemsIn({ resource, named, view }, view?.tree, []),
    ...(sourceFormatOf(file) === 'markdown' ? sectionsOf(text) : []),
  ];
  const symbol = file === mainFileOf(resource) ? resourceOfFile(project, file) : undefined;
  const target = symbol && targetOf(project, symbol);
  if (!symbol || !target) return children;
  const [name, title] = [nameOf(symbol.id), displayNameOf(project, symbol)];
  return [itemOf(name, symbol.kind, target, target.whole, children, title === name ? undefined : title)];
}

function itemOf(
  name: string,
  kind: OutlineKind,
  span: Span,
  extent: Span,
  children: readonly OutlineItem[] = [],
  detail?: string,
): OutlineItem {
  const { start, end, whole } = targetIn('', span, extent);
  // Editors reject a symbol whose name is blank.
  return { name: name.trim() === '' ? JSON.stringify(name) : name, kind, detail, start, end, whole, children };
}

function functionsIn(project: Project, { id }: Resource, file: string): OutlineItem[] {
  const { python } = project.facts(file);
  if (python)
    return python.functions.map((found) =>
      itemOf(found.name, found.name === id ? 'tool' : 'function', found, found.whole),
    );
  const target = targetOf(project, { kind: 'tool', id });
  return target && target.end > target.start ? [itemOf(id, 'tool', target, target)] : [];
}

const TOOL = MCP.tools.at();

interface YamlFile {
  readonly resource: Resource;
  readonly view: View | undefined;
  /** References, by where they start. */
  readonly named: ReadonlyMap<number, Reference>;
}

/** What is written: an alias is not followed. */
function itemsIn(file: YamlFile, node: YamlNode | undefined, path: YamlPath): OutlineItem[] {
  if (node?.kind === 'map')
    return node.pairs.filter((pair) => !isMergePair(pair)).map((pair) => keyItem(file, pair, [...path, pair.name]));
  return node?.kind === 'seq' ? node.items.flatMap((item, index) => listItem(file, item, [...path, index])) : [];
}

function keyItem(file: YamlFile, { name, key, value }: YamlPair, path: YamlPath): OutlineItem {
  const field = file.view?.fieldAt(path);
  const standing = file.view?.standingOf(path, true);
  const declared = isWithinField(field, CONFIG.metadata)
    ? undefined
    : (referenceOf(file, key)?.target ??
      symbolDeclaredBy(file.resource, standing?.field, standing?.isKey ?? true, name));
  const kind = declared?.kind ?? (value.kind === 'map' ? 'map' : value.kind === 'seq' ? 'list' : 'key');
  const isPort = kind === 'input' || kind === 'output';
  const detail = isPort ? file.view?.get(PORTS[kind].at(name).type) : referenceOf(file, value)?.site.written;
  const isSchema = isField(field, TOOL.input_schema) || isField(field, TOOL.output_schema);
  const children = isSchema ? [] : itemsIn(file, value, path);
  return itemOf(name, kind, spanOf(key), { start: key.start, end: value.end }, children, detail);
}

function listItem(file: YamlFile, item: YamlNode, path: YamlPath): OutlineItem[] {
  const reference = referenceOf(file, item);
  if (reference) return [itemOf(reference.site.written, reference.target.kind, reference.site, item)];
  if (item.kind !== 'map') return [];
  const field = file.view?.fieldAt(path);
  const isMember = [TOOL, PORTS.input.at(), PORTS.output.at(), RETRIEVAL.knowledge.at()].some((each) =>
    isField(field, each),
  );
  const name = field && isMember ? file.view?.nameNodeOf(field) : undefined;
  const children = itemsIn(file, item, path);
  const kind = symbolDeclaredBy(file.resource, field, true, undefined)?.kind ?? 'mcp-tool';
  const detail = kind === 'input' || kind === 'output' ? file.view?.get(PORTS[kind].at(textOf(name)).type) : undefined;
  return name && textOf(name) !== undefined
    ? [itemOf(textOf(name) ?? '', kind, spanOf(name), item, children, detail)]
    : [itemOf(String(path.at(-1)), 'map', { start: item.start, end: item.start }, item, children)];
}

const spanOf = (node: YamlNode): Span => (node.kind === 'scalar' ? contentSpan(node) : node);

function textOf(node: YamlNode | undefined): string | undefined {
  return node?.kind === 'scalar' && typeof node.value === 'string' ? node.value : undefined;
}

function referenceOf({ named }: YamlFile, node: YamlNode): Reference | undefined {
  return node.kind === 'scalar' ? named.get(contentSpan(node).start) : undefined;
}

/** Each heading, with the lower ones up to the next of its level. */
function sectionsOf(text: string): OutlineItem[] {
  const headings = headingsOf(text);
  let next = 0;
  const sectionsBelow = (level: number): OutlineItem[] => {
    const sections: OutlineItem[] = [];
    for (let heading = headings[next]; heading && heading.level > level; heading = headings[next]) {
      next++;
      const children = sectionsBelow(heading.level);
      const end = heading.start + text.slice(heading.start, headings[next]?.start).trimEnd().length;
      sections.push(itemOf(heading.title || '#', 'heading', heading, { start: heading.start, end }, children));
    }
    return sections;
  };
  return sectionsBelow(0);
}
