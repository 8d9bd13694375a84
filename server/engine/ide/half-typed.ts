import { lineAround, type Span, touches } from '../base/text.ts';
import type { Facts, Source } from '../model/facts.ts';
import { resourceAt, mainFileOf } from '../model/layout.ts';
import { memoized, type Project } from '../model/project.ts';
import { findSkillFiles } from '../model/readers/file-mentions.ts';
import { readMarkdownBody } from '../model/readers/markdown.ts';
import { readYaml } from '../model/readers/yaml.ts';
import { partsOf, type Reference } from '../model/reference.ts';
import { isOptional } from '../model/resolve.ts';
import { existenceOf } from '../model/symbols.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { findFrontmatter } from '../syntax/markdown/frontmatter.ts';
import type { YamlNode } from '../syntax/yaml/tree.ts';
import { closedAtEndOf, mendTemplate, mendYaml, withoutConflictMarkers } from './mend.ts';
import { type Viewer, viewOf } from '../model/views.ts';
import { View } from '../model/view.ts';
import { referencesOfFile } from '../model/fragments.ts';

/** What a file says, as far as can be told. For reading only: a write must never rest on it. */
export interface EditingFacts extends Pick<Facts, 'references' | 'view'> {
  /** False when lines had to be left out. */
  readonly parsed: boolean;
}

const NOTHING = { parsed: false, references: [] };
/** Each costs one more reading of the file. */
const MAX_CLOSED_LINES = 3;

/** Where a file's YAML is. Frontmatter that is not closed yet is taken to end at the first empty line. */
export function yamlSpanOf(kind: SchemaKind, text: string): Span | undefined {
  if (kind !== 'skill') return { start: 0, end: text.length };
  const frontmatter = findFrontmatter(text);
  if (frontmatter.status !== 'unclosed') return frontmatter.status === 'closed' ? frontmatter.yaml : undefined;
  const lineEnd = lineAround(text, frontmatter.opening.end).end;
  const start = Math.min(text.length, lineEnd + (text.startsWith('\r\n', lineEnd) ? 2 : 1));
  const gap = text.slice(start).search(/(?<=\n)\r?\n/);
  return { start, end: gap < 0 ? text.length : start + gap };
}

function readMendedYaml(source: Source, kind: SchemaKind, range: Span, fault: Span | undefined): EditingFacts {
  const { text, dropped } = mendYaml(source.text, range, fault);
  const { references, view } = readYaml({ ...source, text }, kind, range);
  // The names in `skills: [a, b` are read from a copy that ends there, the one place with room for a bracket.
  const unclosed = dropped.slice(0, MAX_CLOSED_LINES).flatMap((line) => {
    const closed = closedAtEndOf(text.slice(0, line.start) + source.text.slice(line.start, line.end));
    if (closed === undefined) return [];
    const facts = readYaml({ ...source, text: closed }, kind, { start: range.start, end: closed.length });
    return facts.references.filter(({ start }) => touches(line, start));
  });
  return { parsed: false, references: [...references, ...unclosed], view };
}

const mended = memoized((project, path): EditingFacts => {
  const [resource, type, written] = [resourceAt(path), project.fileTypeAt(path), project.store.text(path)];
  const { faults } = project.facts(path);
  const isTooBig = faults.some(({ code }) => code === 'limit-exceeded');
  if (!resource || !type || written === undefined || isTooBig || path.endsWith('.py')) return NOTHING;
  const text = withoutConflictMarkers(written);
  const source = { path, text, resource, spellingOf: project.spellingOf, scopeOf: project.scopeOf };
  if (!type.schema) {
    const { references } = type.read({ ...source, text: type.isTemplate ? mendTemplate(text) : text });
    return { ...NOTHING, references };
  }
  const range = yamlSpanOf(type.schema, text);
  const fault = faults.find(({ code }) => code === 'yaml-syntax');
  const head = range ? readMendedYaml(source, type.schema, range, fault) : NOTHING;
  const body = type.schema === 'skill' ? readMarkdownBody(source, range?.end ?? 0, findSkillFiles).references : [];
  return { ...head, references: [...head.references, ...body].sort((a, b) => a.start - b.start) };
});

/** A file's facts; while it does not parse, those of the lines that do. Offsets are into the real text. */
export function factsForEditing(project: Project, file: string): EditingFacts {
  const facts = project.facts(file);
  if (facts.hasIncludes || !project.fileTypeAt(file))
    return { parsed: facts.parsed, references: referencesOfFile(project, file) };
  return facts.parsed ? facts : mended(project, file);
}

export function yamlTreeForEditing(project: Project, file: string): YamlNode | undefined {
  return factsForEditing(project, file).view?.tree;
}

/** As `viewOf`, in a file that may be half-typed. */
export const viewForEditing: Viewer = (project, kind, id = '') =>
  (factsForEditing(project, mainFileOf({ kind, id })).view as View<typeof kind> | undefined) ??
  viewOf(project, kind, id);

function isNamed(project: Project, reference: Reference): boolean {
  return !isOptional(reference) || existenceOf(project, reference.target) === 'found';
}

/** As `referencesIn`, in a file that may be half-typed. */
export function referencesForEditing(project: Project, file: string): Reference[] {
  return factsForEditing(project, file)
    .references.filter((reference) => isNamed(project, reference))
    .flatMap(partsOf);
}

/** As `referenceAt`, in a file that may be half-typed. */
export function referenceForEditingAt(project: Project, file: string, offset: number): Reference | undefined {
  return factsForEditing(project, file)
    .references.filter((reference) => touches(reference.site, offset) && isNamed(project, reference))
    .flatMap(partsOf)
    .findLast((part) => touches(part, offset));
}
