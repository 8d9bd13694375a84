import { MAX_NESTING } from '../../base/limits.ts';
import { checkHasText } from './markdown.ts';
import { analyzeTemplate } from '../../syntax/template/analyze.ts';
import { ELEMENT, type TemplateUse } from '../../syntax/template/uses.ts';
import { type Facts, type Source, unparsed } from '../facts.ts';
import type { Resource } from '../layout.ts';
import { type Reference, type Site, type SymbolId, variableId } from '../reference.ts';
import { markdownConflicts } from './markdown.ts';

/** The names that a prompt has in scope, before the settings add theirs. */
export function promptScopeOf({ kind }: Resource): readonly string[] {
  return kind === 'node' ? NODE_SCOPE : SYSTEM_SCOPE;
}

const NODE_SCOPE = ['variables', 'metadata', 'inputs'];
const SYSTEM_SCOPE = ['variables', 'metadata', 'abilities'];

export function readPrompt(source: Source): Facts {
  const { text } = source;
  const conflicts = markdownConflicts(text);
  if (conflicts.length > 0) return unparsed(conflicts);
  const { problem, uses } = analyzeTemplate(text);
  if (problem) return unparsed([problem]);
  const references: Reference[] = [];
  for (const use of uses) {
    const reference = referenceOf(source, use);
    if (reference) references.push(reference);
  }
  return { parsed: true, faults: checkHasText(source, withoutComments(text), 0), references };
}

function withoutComments(text: string): string {
  if (!text.includes('{#')) return text;
  return text.replace(/\{#[\s\S]*?(#\}|$)/g, '');
}

function referenceOf(
  { path: file, resource }: Source,
  { prefix, segments, guarded }: TemplateUse,
): Reference | undefined {
  const path = [...prefix, ...segments.map(({ name }) => name)];
  const written = path.slice(prefix.length).join('.');
  const site: Site = {
    form: 'template',
    start: segments[0]?.start ?? 0,
    end: segments.at(-1)?.end ?? 0,
    written,
    guarded,
  };
  let reference: Reference | undefined;
  for (const [index, { name, start, end }] of segments.entries()) {
    const target = symbolOf(resource, path, prefix.length + index + 1);
    if (target) reference = { file, start, end, name, target, qualifier: reference, site };
  }
  return reference;
}

/** What the first `length` names of a path stand for, if that is something the project declares. */
function symbolOf(resource: Resource, path: readonly string[], length: number): SymbolId | undefined {
  const [top = '', second, third] = path;
  if (!promptScopeOf(resource).includes(top)) return length === 1 ? { kind: 'global', id: top } : undefined;
  if (top === 'inputs')
    return length === 2 && second !== ELEMENT ? { kind: 'input', id: `${resource.id}.${second}` } : undefined;
  if (top === 'abilities') {
    const isItem = second === ELEMENT || /^\d+$/.test(second ?? '');
    return length === 3 && isItem && third !== undefined ? { kind: 'ability-field', id: third } : undefined;
  }
  // No Config nests this deep, and an id for each of a million names would be quadratic.
  if (length === 1 || length > MAX_NESTING + 1) return undefined;
  const keys = path.slice(0, length);
  return keys.includes(ELEMENT) ? undefined : { kind: 'variable', id: variableId(keys) };
}
