import { MAX_NESTING, MAX_FILE_BYTES } from '../../base/limits.ts';
import { checkHasText } from './markdown.ts';
import { analyzeTemplate } from '../../syntax/template/analyze.ts';
import { fullPath } from '../../syntax/template/paths.ts';
import { ELEMENT, type TemplateUse, type TemplateAnalysis } from '../../syntax/template/uses.ts';
import { type Facts, type Source, unparsed } from '../facts.ts';
import type { Resource } from '../layout.ts';
import { type Reference, type Site, type SymbolId, variableId } from '../reference.ts';
import { markdownConflicts } from './markdown.ts';
import { PromptScope, type ScopeRoot, startsWith } from '../prompt-scope.ts';
import { faultsOfTemplate } from './template-faults.ts';
import { t } from '../../base/language.ts';
import { FILE_START } from '../../base/text.ts';
import { type Fault } from '../diagnostic.ts';

/** A prompt or a fragment, apart from any scope. */
export interface Template extends TemplateAnalysis, Pick<Facts, 'parsed' | 'faults'> {}

/** A fragment may have any name, so the disk does not know to hold it to a prompt's limit. */
export const tooLargeTemplate = (): string => t('A template may have at most 4 MiB.', '模板最大为 4 MiB。');

export function readTemplate(text: string): Template {
  const unread: readonly Fault[] =
    text.length > MAX_FILE_BYTES
      ? [{ ...FILE_START, code: 'limit-exceeded', message: tooLargeTemplate() }]
      : markdownConflicts(text);
  const analysis = analyzeTemplate(unread.length > 0 ? '' : text);
  const broken = analysis.problem ? [analysis.problem] : unread;
  return { parsed: broken.length === 0, faults: [...broken, ...faultsOfTemplate(analysis)], ...analysis };
}

export function readPrompt(source: Source): Facts {
  const { parsed, faults, uses, includes, braced } = readTemplate(source.text);
  if (!parsed) return unparsed(faults);
  const scope = source.scopeOf(source.resource);
  const wholeRoots: ScopeRoot[] = [];
  for (const use of uses) wholeRoots.push(...rootsReadWhole(scope, use));
  return {
    parsed,
    faults: [...checkHasText(source, withoutComments(source.text), 0), ...faults],
    references: uses.map((use) => referenceOfUse(source, scope, use)).filter((found) => found !== undefined),
    hasIncludes: includes.length > 0,
    braced: braced.length > 0 ? braced : undefined,
    wholeRoots: wholeRoots.length > 0 ? wholeRoots : undefined,
  };
}

/** The roots at or below the path that a use ends at. */
export function rootsReadWhole(scope: PromptScope, use: TemplateUse): ScopeRoot[] {
  const path = fullPath(use);
  return scope.roots.filter((root) => startsWith(scope.paths[root], path));
}

function withoutComments(text: string): string {
  if (!text.includes('{#')) return text;
  return text.replace(/\{#[\s\S]*?(#\}|$)/g, '');
}

export function referenceOfUse(
  { path: file, resource }: Pick<Source, 'path' | 'resource'>,
  scope: PromptScope,
  { prefix, segments, guarded }: TemplateUse,
): Reference | undefined {
  const path = fullPath({ prefix, segments });
  const written = path.slice(prefix.length).join('.');
  const site: Site = {
    form: 'template',
    start: segments[0]?.start ?? 0,
    end: segments.at(-1)?.end ?? 0,
    written,
    guarded,
  };
  const symbolAt = symbolsAlong(resource, scope, path);
  let reference: Reference | undefined;
  let length = prefix.length;
  for (const { name, start, end } of segments) {
    const target = symbolAt(++length);
    if (target) reference = { file, start, end, name, target, qualifier: reference, site };
  }
  return reference;
}

/** What the first `length` names of a written path stand for, if that is something the project declares. */
function symbolsAlong(
  resource: Resource,
  scope: PromptScope,
  path: readonly string[],
): (length: number) => SymbolId | undefined {
  const read = scope.read(path);
  if (read) return (length) => memberOf(resource, read.root, read.names, length - path.length + read.names.length);
  const unknown = path.findIndex((name, depth) => !scope.namesAfter(path.slice(0, depth)).includes(name));
  return (length) => (length === unknown + 1 ? { kind: 'global', id: path.slice(0, length).join('.') } : undefined);
}

function memberOf(resource: Resource, root: ScopeRoot, names: readonly string[], length: number): SymbolId | undefined {
  const [first = '', second = ''] = names;
  if (root === 'inputs')
    return length === 1 && first !== ELEMENT ? { kind: 'input', id: `${resource.id}.${first}` } : undefined;
  if (root === 'abilities') {
    const isItem = first === ELEMENT || /^\d+$/.test(first);
    return length === 2 && isItem ? { kind: 'ability-field', id: second } : undefined;
  }
  // No Config nests this deep, and an id for each of a million names would be quadratic.
  if (length < 1 || length > MAX_NESTING) return undefined;
  const keys = names.slice(0, length);
  return keys.includes(ELEMENT) ? undefined : { kind: 'variable', id: variableId([root, ...keys]) };
}
