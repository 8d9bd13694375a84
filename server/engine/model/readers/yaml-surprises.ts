import { t } from '../../base/language.ts';
import { lineAround, type Span } from '../../base/text.ts';
import { fieldAt, type SchemaField } from '../../schema/fields.ts';
import type { FileSchema } from '../../schema/file-schema.ts';
import { findPythonRefusals, type Surprise } from '../../syntax/yaml/python-refusals.ts';
import { MAY_BE_TYPED, pythonValue } from '../../syntax/yaml/python-value.ts';
import { quoting, writing } from '../../syntax/yaml/rewrites.ts';
import type { YamlNode, YamlPath, YamlScalar } from '../../syntax/yaml/tree.ts';
import { eachNode } from '../../syntax/yaml/walk.ts';
import type { Fault } from '../diagnostic.ts';

/** A comment as people write one has a space after its `#`, or several before it. */
const TEXT_AFTER_HASH = /^ ?#(?!trismind-ignore)(?:\S| \d+\b)/;
const WORD_BEFORE_HASH = /\b(?:a|an|the|of|with|by|or|and|in|to|C|F)$/;

/** What will not load in Python, or will load as something else than it says. */
export function findSurprises(
  text: string,
  range: Span | undefined,
  root: YamlNode | undefined,
  schema: FileSchema,
  data: unknown,
): Surprise[] {
  const found = findPythonRefusals(text, range ?? { start: 0, end: text.length }, root);
  // In an open map or list, any value will do. Any other key that the schema does not know is nobody's text.
  const wantedAt = (path: YamlPath): SchemaField | undefined => {
    const field = fieldAt(schema, path, data);
    const outer = field || path.length < 2 ? undefined : wantedAt(path.slice(0, -1));
    const isItem = typeof path.at(-1) === 'number' && outer?.types.includes('array');
    return (
      field ?? (outer && (isItem || outer.isOpenMap || outer.types.length === 0) ? { ...outer, types: [] } : undefined)
    );
  };
  eachNode(root, (node, { path, isKey, inFlow }) => {
    if (node.kind !== 'scalar' || node.style !== 'plain') return;
    const mayBeCut = !isKey && !inFlow && (text[node.end] === '#' || text.startsWith(' #', node.end));
    if (!mayBeCut && (!mayBeTyped(text, node) || isTagged(text, node))) return;
    const field = wantedAt(path);
    const surprise = field && ((mayBeCut && cutAtHash(text, node, field)) || retyped(text, node, field, isKey));
    if (surprise) found.push(surprise);
  });
  return found;
}

/** One value gets one fault. That it does not load says most, and that it might be misread least. */
export function withoutDoubles(misfits: readonly Fault[], surprises: readonly Surprise[]): Fault[] {
  const refused = new Set(surprises.filter(({ code }) => code === 'yaml-unloadable').map(({ start }) => start));
  const unfit = new Set(misfits.filter(({ code }) => code === 'schema').map(({ start }) => start));
  return [
    ...misfits.filter(({ start }) => !refused.has(start)),
    ...surprises.filter(({ code, start }) => code === 'yaml-unloadable' || !(refused.has(start) || unfit.has(start))),
  ];
}

/** A longer value that starts with a letter is text to everyone, which spares nearly all the pattern. */
function mayBeTyped(text: string, { start, end }: Span): boolean {
  return (end - start <= 'yes'.length || text.charAt(start) <= '9') && MAY_BE_TYPED.test(text.slice(start, end));
}

const isTagged = (text: string, { start }: Span): boolean => /!!\w+ $/.test(text.slice(Math.max(0, start - 12), start));

function cutAtHash(text: string, node: YamlScalar, field: SchemaField): Surprise | undefined {
  const isFreeText = field.types.length === 0 || (field.types.includes('string') && !field.reference);
  if (!isFreeText || field.values.length > 0 || (node.value !== null && typeof node.value !== 'string'))
    return undefined;
  const rest = text.slice(node.end, lineAround(text, node.end).end).trimEnd();
  const value = text.slice(node.start, node.end);
  if (!TEXT_AFTER_HASH.test(rest) && !(/ /.test(value) && WORD_BEFORE_HASH.test(value))) return undefined;
  const [start, end] = [node.end + rest.indexOf('#'), node.end + rest.length];
  const message = t(
    'YAML takes all from this "#" on for a comment, and cuts the value here. Put the value in quotes, or two spaces before a comment.',
    'YAML 会把从这个 "#" 起的内容当作注释，值在这里被截断。请给值加上引号；如果确实是注释，请在它前面留两个空格。',
  );
  const asComment = {
    id: 'comment',
    title: t('Keep it as a comment', '保留为注释'),
    edits: [{ start, end: start, text: ' ' }],
  };
  const whole = quoting(text, { start: value === '' ? start : node.start, end });
  return { start, end, code: 'yaml-misread', message, rewrites: [whole, asComment] };
}

function retyped(text: string, node: YamlScalar, { types }: SchemaField, isKey: boolean): Surprise | undefined {
  const source = text.slice(node.start, node.end);
  const value = pythonValue(source);
  if (value === node.value || node.value === null || Number.isNaN(node.value) || isTagged(text, node)) return undefined;
  const wantsText = isKey || types.includes('string');
  // Where any value will do, a date or `1_000` is what its author meant.
  if (!wantsText && (value instanceof Date || (typeof value === 'number' && /^[-+]?[1-9][\d_.]*$/.test(source))))
    return undefined;
  if (wantsText && typeof value === 'string') return undefined;
  const fault = { start: node.start, end: node.end, code: 'yaml-misread' } as const;
  const inQuotes = wantsText || types.length === 0 ? [quoting(text, node)] : [];
  if (typeof value === 'boolean') {
    const message =
      t(
        `Python reads a bare ${source} as the boolean ${value}. `,
        `Python 会把不加引号的 ${source} 读成布尔值 ${value}。`,
      ) +
      (wantsText
        ? t('Put it in quotes.', '请给它加上引号。')
        : t(`Write ${value}, or put it in quotes if it is text.`, `请写成 ${value}；如果是文本，请加引号。`));
    return { ...fault, message, rewrites: wantsText ? inQuotes : [writing(String(value), node), ...inQuotes] };
  }
  // We read `010`, `08` and `1e3` as numbers. Written out, Python does too.
  const number = typeof node.value === 'number' && !wantsText ? String(node.value).replace(/^(-?\d+)e/, '$1.0e') : '';
  const plainly = number
    ? [{ ...writing(number, node), id: 'number', title: t('Write the number plainly', '改用普通的数字写法') }]
    : [];
  return { ...fault, message: describeReading(source, value), rewrites: [...plainly, ...inQuotes] };
}

function describeReading(source: string, value: string | number | Date): string {
  if (typeof value === 'string')
    return t(
      'Python reads a number in this form as text. Write it in plain digits, or put it in quotes if it is text.',
      'Python 会把这种写法的数字读成文本。请改用普通的十进制写法；如果本来就是文本，请加引号。',
    );
  const what =
    value instanceof Date
      ? t('a date', '日期')
      : source.includes(':')
        ? t('a number in base 60', '六十进制数')
        : /^[-+]?0[\d_]+$/.test(source)
          ? t('an octal number', '八进制数')
          : t('a number', '数字');
  return t(
    `Python reads this as ${what}. Put it in quotes if it is text.`,
    `Python 会把它读成${what}。如果是文本，请加引号。`,
  );
}
