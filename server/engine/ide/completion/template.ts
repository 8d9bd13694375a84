import { recordAt } from '../../base/data.ts';
import { applyEdits, type Span } from '../../base/text.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { promptScopeOf } from '../../model/readers/prompt.ts';
import { type SymbolId, variableId } from '../../model/reference.ts';
import { templateGlobalsOf } from '../../model/settings.ts';
import { ABILITY_FIELDS } from '../../model/symbols.ts';
import { analyzeTemplate } from '../../syntax/template/analyze.ts';
import { JINJA_GLOBALS, templateContextAt } from '../../syntax/template/context.ts';
import { ELEMENT } from '../../syntax/template/uses.ts';
import { describeScopeName } from '../hover/fields.ts';
import { symbolItem } from './describe.ts';
import { type Completions, NO_COMPLETIONS, offer } from './item.ts';
import { viewForEditing } from '../half-typed.ts';
import { variableField } from '../../model/declarations.ts';

const NAME = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;
/** After a dot, Jinja finds a dictionary's method before its key. */
const DICT_METHODS = new Set('clear copy fromkeys get items keys pop popitem setdefault update values'.split(' '));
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

function membersOf(
  project: Project,
  resource: Resource,
  path: readonly string[],
): { names: readonly string[]; symbolOf: (name: string) => SymbolId } | undefined {
  const [top = '', second = ''] = path;
  if (!promptScopeOf(resource).includes(top)) return undefined;
  if (top === 'abilities') {
    const isItem = path.length === 2 && second === ELEMENT;
    return isItem ? { names: ABILITY_FIELDS, symbolOf: (id) => ({ kind: 'ability-field', id }) } : undefined;
  }
  const isInput = top === 'inputs';
  if (isInput && path.length > 1) return undefined;
  const members = isInput
    ? viewForEditing(project, 'node', resource.id).values.inputs
    : viewForEditing(project, 'config').raw(variableField(variableId(path)));
  return {
    names: Object.keys(recordAt(members)),
    symbolOf: (name) =>
      isInput ? { kind: 'input', id: `${resource.id}.${name}` } : { kind: 'variable', id: variableId([...path, name]) },
  };
}

export function completeTemplate(project: Project, resource: Resource, text: string, offset: number): Completions {
  const context = templateContextAt(text, offset);
  if (!context || followsValue(text, context.word) || breaksTemplate(text, context.word)) return NO_COMPLETIONS;
  const { path, word, locals } = context;
  const typed = text.slice(word.start, offset);

  if (path.length === 0) {
    const scope = promptScopeOf(resource);
    const names = new Set([...locals, ...scope, ...templateGlobalsOf(project), ...JINJA_GLOBALS]);
    return offer(
      [...names].filter((name) => NAME.test(name)),
      typed,
      (label) => ({
        label,
        kind: locals.includes(label) ? 'local' : scope.includes(label) ? 'variable' : 'global',
        span: word,
        text: label,
        documentation: locals.includes(label) ? [] : describeScopeName(project, label),
      }),
    );
  }

  const members = membersOf(project, resource, path);
  if (!members) return NO_COMPLETIONS;
  const needsBrackets = (name: string): boolean => !NAME.test(name) || DICT_METHODS.has(name);
  const names = text[word.start - 1] === '.' ? members.names : members.names.filter((name) => !needsBrackets(name));
  // Brackets replace the dot. Neovim honours a start only when all items share it, so the others then do too.
  const takesDot = names.some(needsBrackets);
  return offer(names, typed, (label) => {
    const written = needsBrackets(label) ? `[${JSON.stringify(label)}]` : `.${label}`;
    const item = takesDot
      ? { span: { ...word, start: word.start - 1 }, text: written, filterText: `.${label}` }
      : { span: word, text: label };
    return symbolItem(project, members.symbolOf(label), { label, ...item });
  });
}
