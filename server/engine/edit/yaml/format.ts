import { isRecord } from '../../base/data.ts';
import { Numeral } from '../../base/numeral.ts';
import { formatScalar, literalBlock, type ScalarOptions } from './format-scalar.ts';
import { asScalar, plainCopy } from './values.ts';

export { formatScalar } from './format-scalar.ts';

export interface Layout {
  /** How far a map is indented under its key. */
  readonly mapIndent: number;
  /** How far a list's dashes are indented under its key. May be 0. */
  readonly listIndent: number;
  /** From a dash to its item. */
  readonly itemIndent: number;
  /** Only for new files: in an existing one, a block scalar could swallow the comment lines after it. */
  readonly literalBlocks?: boolean;
}

export const DEFAULT_LAYOUT: Layout = { mapIndent: 2, listIndent: 2, itemIndent: 2 };

/** The text of a new file: block style, no folded lines, and the same meaning in YAML 1.1 and 1.2. */
export function formatDocument(data: unknown): string {
  const value = plainCopy(data);
  const lines = isFilled(value) ? blockLines(value, { ...DEFAULT_LAYOUT, literalBlocks: true }) : [formatInline(value)];
  return `${lines.join('\n')}\n`;
}

/** Whether a value is a list or map that holds something, and so can be written in block style. */
export function isFilled(value: unknown): value is object {
  return (Array.isArray(value) || isRecord(value)) && Object.keys(value).length > 0;
}

export function formatInline(value: unknown, options?: ScalarOptions): string {
  if (value instanceof Numeral) return value.text;
  if (Array.isArray(value)) return `[${flowEntries(value).join(', ')}]`;
  return isRecord(value) ? `{${flowEntries(value).join(', ')}}` : formatScalar(asScalar(value), options);
}

export function flowEntries(collection: object, style?: ScalarOptions['style']): string[] {
  const options = { flow: true, style };
  if (Array.isArray(collection)) return collection.map((item) => formatInline(item, options));
  return Object.entries(collection).map(
    ([name, value]) => `${formatScalar(name, options)}: ${formatInline(value, options)}`,
  );
}

/** A collection in block style, starting in the first column. `style` is for a list's own scalars. */
export function blockLines(collection: object, layout: Layout, style?: ScalarOptions['style']): string[] {
  if (Array.isArray(collection)) {
    return collection.flatMap((item) => {
      const [first, ...rest] = isFilled(item) ? blockLines(item, layout) : scalarLines(item, layout, style);
      return ['-'.padEnd(layout.itemIndent) + first, ...indented(rest, layout.itemIndent)];
    });
  }
  return Object.entries(collection).flatMap(([name, value]) => {
    const key = `${formatScalar(name)}:`;
    if (isFilled(value)) return [key, ...indented(blockLines(value, layout), indentUnderKey(value, layout))];
    const [first, ...rest] = scalarLines(value, layout);
    return [`${key} ${first}`, ...indented(rest, layout.mapIndent)];
  });
}

export function indentUnderKey(collection: object, layout: Layout): number {
  return Array.isArray(collection) ? layout.listIndent : layout.mapIndent;
}

export function indented(lines: readonly string[], columns: number): string[] {
  return lines.map((line) => line && ' '.repeat(columns) + line);
}

function scalarLines(value: unknown, layout: Layout, style?: ScalarOptions['style']): string[] {
  const block = layout.literalBlocks && typeof value === 'string' && value.includes('\n') && literalBlock(value);
  return block ? [block.header, ...block.lines] : [formatInline(value, { style })];
}
