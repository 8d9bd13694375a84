import { recordAt } from '../../base/data.ts';
import { applyEdits, type Span } from '../../base/text.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, variableId } from '../../model/reference.ts';
import { templateGlobalsOf } from '../../model/settings.ts';
import { ABILITY_FIELDS } from '../../model/symbols.ts';
import { analyzeTemplate } from '../../syntax/template/analyze.ts';
import { JINJA_GLOBALS, DICT_METHODS } from '../../syntax/template/builtins.ts';
import { templateContextAt } from '../../syntax/template/context.ts';
import { ELEMENT } from '../../syntax/template/uses.ts';
import { describeRoots, describeGlobal } from '../hover/fields.ts';
import { symbolItem } from './describe.ts';
import { type Completions, NO_COMPLETIONS, offer, type CompletionItem } from './item.ts';
import { viewForEditing } from '../half-typed.ts';
import { variableField, variableIn } from '../../model/declarations.ts';
import type { ScopeRoot } from '../../model/prompt-scope.ts';
import { namesOf } from '../../model/values.ts';

const NAME = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;
const WORDS_BEFORE_VALUE =
  /(?:^|[^\w.])(?:and|or|not|in|if|elif|else|do|print|call|include|extends|import|from|autoescape)$/;

/** In `{{ a | }}` an operator belongs at the cursor, not a second name. */
function followsValue(text: string, word: Span): boolean {
  const before = text.slice(Math.max(0, word.start - 200), word.start).trimEnd();
  return /[\p{XID_Continue}\]"']$/u.test(before) && !WORDS_BEFORE_VALUE.test(before);
}

function breaksTemplate(text: string, word: Span): boolean {
  const changed = applyEdits(text, [{ ...word, text: 'name' }]);
  return analyzeTemplate(changed).problem !== undefined && analyzeTemplate(text).problem === undefined;
}

/** What can come after a written path, by name. */
function membersOf(project: Project, resource: Resource, path: readonly string[]): Map<string, SymbolId> {
  const scope = project.scopeOf(resource);
  const roots = scope.rootsAt(path).map((root) => ({ root, names: [] }));
  const inner = roots.length === 0 && scope.read(path);
  const members = new Map<string, SymbolId>();
  for (const { root, names } of inner ? [inner] : roots)
    for (const [name, symbol] of membersBelow(project, resource, root, names))
      if (!members.has(name)) members.set(name, symbol);
  return members;
}

function membersBelow(
  project: Project,
  { id }: Resource,
  root: ScopeRoot,
  names: readonly string[],
): [string, SymbolId][] {
  if (root === 'abilities') {
    const isItem = names.length === 1 && names[0] === ELEMENT;
    return isItem ? ABILITY_FIELDS.map((name) => [name, { kind: 'ability-field', id: name }]) : [];
  }
  if (root === 'inputs') {
    const inputs = names.length === 0 ? namesOf(viewForEditing(project, 'node', id).values.inputs) : [];
    return inputs.map((name) => [name, { kind: 'input', id: `${id}.${name}` }]);
  }
  const map = variableField(variableId([root, ...names]));
  return namesOf(recordAt(viewForEditing(project, 'config').raw(map))).map((name) => [name, variableIn(map, name)]);
}

/** In `variables["…"]`, the names that would follow a dot. */
function completeKey(project: Project, resource: Resource, text: string, offset: number): Completions | undefined {
  const opened = /(?<=[\p{XID_Continue}\]])\[ *(["'])([^"'\]\r\n]*)$/u.exec(
    text.slice(Math.max(0, offset - 200), offset),
  );
  if (!opened) return undefined;
  const [written, quote = '', typed = ''] = opened;
  const dotted = `${text.slice(0, offset - written.length)}.`;
  const path = templateContextAt(dotted, dotted.length)?.path;
  if (!path?.length) return undefined;
  const rest = new RegExp(`^[^"'\\]{}\\r\\n]*(?=${quote})`).exec(text.slice(offset, offset + 200))?.[0];
  const span = { start: offset - typed.length, end: offset + (rest?.length ?? 0) };
  const closing = rest === undefined ? quote + (text[offset] === ']' ? '' : ']') : '';
  const members = membersOf(project, resource, path);
  return offer([...new Set([...members.keys(), ...project.scopeOf(resource).namesAfter(path)])], typed, (label) => {
    const item = { label, span, text: label.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + closing };
    const member = members.get(label);
    return member ? symbolItem(project, member, item) : { ...item, kind: 'variable', documentation: [] };
  });
}

export function completeTemplate(project: Project, resource: Resource, text: string, offset: number): Completions {
  const keys = completeKey(project, resource, text, offset);
  if (keys) return keys;
  const context = templateContextAt(text, offset);
  if (!context || followsValue(text, context.word) || breaksTemplate(text, context.word)) return NO_COMPLETIONS;
  const { path, word, locals } = context;
  const typed = text.slice(word.start, offset);

  const scope = project.scopeOf(resource);
  const [members, onward] = [membersOf(project, resource, path), scope.namesAfter(path)];
  const itemOf = (label: string, place: Pick<CompletionItem, 'span' | 'text' | 'filterText'>): CompletionItem => {
    if (path.length === 0 && locals.includes(label)) return { label, kind: 'local', ...place, documentation: [] };
    if (onward.includes(label))
      return {
        label,
        kind: 'variable',
        ...place,
        documentation: describeRoots(project, scope.rootsAt([...path, label])),
      };
    const member = members.get(label);
    if (member) return symbolItem(project, member, { label, ...place });
    return { label, kind: 'global', ...place, documentation: describeGlobal(project, label) };
  };
  const own = [...new Set([...members.keys(), ...onward])];

  if (path.length === 0) {
    const names = [...new Set([...locals, ...own, ...templateGlobalsOf(project), ...JINJA_GLOBALS])];
    return offer(
      names.filter((name) => NAME.test(name)),
      typed,
      (label) => itemOf(label, { span: word, text: label }),
    );
  }

  const needsBrackets = (name: string): boolean => !NAME.test(name) || DICT_METHODS.has(name);
  const names = text[word.start - 1] === '.' ? own : own.filter((name) => !needsBrackets(name));
  // Brackets replace the dot. Neovim honours a start only when all items share it, so the others then do too.
  const takesDot = names.some(needsBrackets);
  return offer(names, typed, (label) => {
    const written = needsBrackets(label) ? `[${JSON.stringify(label)}]` : `.${label}`;
    const item = takesDot
      ? { span: { ...word, start: word.start - 1 }, text: written, filterText: `.${label}` }
      : { span: word, text: label };
    return itemOf(label, item);
  });
}
