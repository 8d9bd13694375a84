import { t } from '../../base/language.ts';
import type { Span } from '../../base/text.ts';
import type { Project } from '../../model/project.ts';
import { ruleOf } from '../../check/rules/index.ts';
import { fieldAt } from '../../schema/fields.ts';
import { templateContextAt } from '../../syntax/template/context.ts';
import { contentSpan } from '../../syntax/yaml/navigate.ts';
import { ignoredCodeAt } from '../completion/rule-codes.ts';
import { factsForEditing, yamlTreeForEditing } from '../half-typed.ts';
import { symbolAt, yamlPlaceAt } from '../symbol-at.ts';
import { fieldHover, valueHover, describeRoots } from './fields.ts';
import { type Block, prose } from './markup.ts';
import { describeSymbol } from './symbols.ts';
import { isSmall } from './users.ts';
import { checkersOf, templateUsersOf } from '../../model/fragments.ts';

export interface Hover {
  readonly span: Span;
  readonly blocks: readonly Block[];
}

function ruleHover(text: string, offset: number): Hover | undefined {
  const span = ignoredCodeAt(text, offset)?.span;
  const rule = span && ruleOf(text.slice(span.start, span.end));
  if (!span || !rule) return undefined;
  const title = { line: [{ strong: t('Rule', '规则') }, ' ', { code: rule.code }] };
  return { span, blocks: [title, ...prose(rule.summary()), ...prose(rule.why())] };
}

function schemaHover(project: Project, file: string, offset: number): Hover | undefined {
  const kind = project.fileTypeAt(file)?.schema;
  const place = kind && yamlPlaceAt(yamlTreeForEditing(project, file), offset);
  const field =
    kind && place && fieldAt(project.schemaFor(kind), place.path, factsForEditing(project, file).view?.written);
  if (!place || !field) return undefined;
  const { isKey, scalar } = place;
  // A key of the user's own, under `variables` for instance, has nothing to be said of it.
  const isDocumented = field.description !== undefined || field.types.length > 0;
  const blocks = isKey ? (isDocumented ? fieldHover(field) : []) : valueHover(field, scalar.value);
  return blocks.length > 0 ? { span: contentSpan(scalar), blocks } : undefined;
}

/** `inputs`, `variables` and the like, which no file declares. */
function scopeHover(project: Project, file: string, text: string, offset: number): Hover | undefined {
  const [resource] = templateUsersOf(project, file);
  const context = resource && templateContextAt(text, offset);
  if (!resource || !context) return undefined;
  const name = text.slice(context.word.start, context.word.end);
  const roots = project.scopeOf(resource).rootsAt([...context.path, name]);
  if (roots.length === 0 || (context.path.length === 0 && context.locals.includes(name))) return undefined;
  return { span: context.word, blocks: [{ line: [{ code: name }] }, ...describeRoots(project, roots)] };
}

/** What there is to know of the name or key at an offset, in a file that may be half-typed. */
export function hover(project: Project, file: string, offset: number): Hover | undefined {
  const text = checkersOf(project, file).length > 0 ? project.store.text(file) : undefined;
  if (text === undefined) return undefined;
  const found = symbolAt(project, file, offset);
  if (!found)
    return ruleHover(text, offset) ?? schemaHover(project, file, offset) ?? scopeHover(project, file, text, offset);
  const blocks = describeSymbol(project, found.symbol);
  // `metadata.name` is a variable, and also a field with documentation.
  const isConfigKey = found.role === 'declaration' && found.symbol.kind === 'variable';
  if (isConfigKey) blocks.push(...(schemaHover(project, file, offset)?.blocks ?? []));
  return blocks.length > 0 ? { span: found.span, blocks } : undefined;
}

/** Whether `hover` may read a `tool.py` here, and so block while Python's parser loads. */
export function readsPython(project: Project, file: string, offset: number): boolean {
  if (file.endsWith('.py')) return true;
  const found = symbolAt(project, file, offset);
  return found !== undefined && (found.symbol.kind === 'tool' || isSmall(project));
}
