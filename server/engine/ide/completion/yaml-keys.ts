import { t } from '../../base/language.ts';
import { lineAround } from '../../base/text.ts';
import { formatScalar } from '../../edit/yaml/format-scalar.ts';
import type { SchemaField } from '../../schema/fields.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { describeField, typeOfField } from '../hover/fields.ts';
import { type CompletionItem, type CompletionOptions, escapeSnippet } from './item.ts';
import type { Gap, Slot } from './yaml-slot.ts';
import { skipSpaces } from './yaml-words.ts';

export interface KeyContext {
  readonly text: string;
  readonly slot: Slot;
  readonly options: CompletionOptions;
  readonly fieldsUnder: (path: YamlPath) => readonly SchemaField[];
}

/** Stands for a key that the user names, as under `inputs`. */
const OWN_KEY = 'name';
/** Enough of a file to tell its style by. */
const SAMPLE_LENGTH = 20_000;

/** A name as it must be written in the slot: in quotes where YAML needs them, or escaped for those that are there. */
export function spelled(name: string | number | boolean, { quote, flow }: Pick<Slot, 'quote' | 'flow'>): string {
  if (quote === "'") return String(name).replaceAll("'", "''");
  return quote ? formatScalar(String(name), { style: 'double' }).slice(1, -1) : formatScalar(name, { flow });
}

/** How far this file indents the keys and the dashes under a key. */
function indentationOf(text: string): { key: string; dash: string } {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const key = /^( *)[\w-]+: *\r?\n\1( +)[\w"']/m.exec(sample)?.[2] ?? '  ';
  return { key, dash: /^( *)[\w-]+: *\r?\n\1( *)- /m.exec(sample)?.[2] ?? key };
}

/** The lines under a key that holds a list or a map, up to the first value that it needs. */
function blockUnder({ text, fieldsUnder }: KeyContext, field: SchemaField, path: YamlPath): string[] {
  const { key, dash } = indentationOf(text);
  const firstRequired = (inner: YamlPath): string => {
    const required = fieldsUnder(inner).find((child) => child.required);
    return required ? `${escapeSnippet(formatScalar(required.name))}: ` : '';
  };
  if (field.isList) return [`${dash}- ${firstRequired([...path, 0])}$0`];
  const ofEach = field.isOpenMap && fieldsUnder(path).length === 0 ? firstRequired([...path, OWN_KEY]) : '';
  return ofEach ? [`${key}\${1:${OWN_KEY}}:`, `${key}${key}${ofEach}$0`] : [`${key}${firstRequired(path)}$0`];
}

/** What goes after a new key's name, as a snippet; undefined when the colon is all that it needs. */
function snippetAfter(context: KeyContext, field: SchemaField, path: YamlPath, lead: string): string | undefined {
  const { text, slot, options } = context;
  const isMap = field.types.length === 1 && field.types[0] === 'object';
  if (!isMap && !field.isList) return slot.after === '' ? undefined : ': $0';
  if (slot.flow) return field.isList ? ': [$0]' : ': {$0\\}';
  const lineStart = lineAround(text, slot.span.start).start;
  const indent = Math.min(skipSpaces(text, lineStart), slot.span.start) - lineStart;
  // Editors disagree on whether they indent a snippet's later lines. One line is right in all of them.
  if (indent > 0 && !options.reindents)
    return field.isList && context.fieldsUnder([...path, 0]).length === 0 ? ': [$0]' : undefined;
  const margin = ' '.repeat(slot.span.start - lineStart - indent + lead.length);
  return [':', ...blockUnder(context, field, path).map((line) => margin + line)].join('\n');
}

function keyText(
  context: KeyContext,
  field: SchemaField,
  path: YamlPath,
  dash: string,
): { text: string; isSnippet?: true } {
  const { slot, options } = context;
  const { quote, before, after }: Gap = slot;
  const follows = slot.key?.follows ?? 'nothing';
  const lead = before + dash;
  const name = lead + spelled(field.name, slot);
  // The closing quote of a key stands between its name and the colon.
  if (follows === 'colon' || (quote && after === '')) return { text: name + after };
  const colon = field.isList || field.types[0] === 'object' ? ':' : ': ';
  if (quote || follows === 'value') return { text: name + after + (follows === 'value' ? ':' : colon) };
  const snippet = options.snippets ? snippetAfter(context, field, path, lead) : undefined;
  if (snippet !== undefined) return { text: escapeSnippet(name) + snippet + after, isSnippet: true };
  return { text: name + (slot.flow ? ': ' : colon) + after };
}

/** A key of the map at `path`. `dash` goes before it when it also starts a list item. */
export function keyItem(context: KeyContext, field: SchemaField, path: YamlPath, dash: string): CompletionItem {
  const type = typeOfField(field);
  const written = keyText(context, field, [...path, field.name], dash);
  const hasValues = field.values.length > 0 || field.reference !== undefined || field.types[0] === 'boolean';
  const endsAtValue = written.isSnippet ? !written.text.includes('${1') : written.text.endsWith(': ');
  return {
    label: field.name,
    kind: 'key',
    span: context.slot.span,
    ...written,
    ...(hasValues && endsAtValue && { opensValues: true }),
    detail: field.required ? t(`${type}, required`, `${type}，必填`) : type,
    documentation: describeField(field),
  };
}
