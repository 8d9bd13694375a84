import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { isRecord, valueAt } from '../../server/engine/base/data.ts';
import { applyEdits } from '../../server/engine/base/text.ts';
import { editYaml, formatDocument, formatScalar, type YamlOperation } from '../../server/engine/edit/yaml/edit.ts';
import { nodeAt, pairAt } from '../../server/engine/syntax/yaml/navigate.ts';
import { parseYaml } from '../../server/engine/syntax/yaml/parse.ts';
import type { YamlPath } from '../../server/engine/syntax/yaml/tree.ts';
import { renderYaml, yamlStyle } from '../support/yaml-styles.ts';
import { data, value } from './arbitraries.ts';

const edit = (text: string, ...operations: YamlOperation[]) => applyEdits(text, editYaml('a.yaml', text, operations));
const pick = <Item>(items: Item[], choice: number) => items[choice % items.length]!;

/** Comparable whatever the order of keys, and with `__proto__` and `constructor` as ordinary keys. */
function canonical(node: unknown): unknown {
  if (!isRecord(node)) return Array.isArray(node) ? node.map(canonical) : node;
  return new Map(Object.entries(node).map(([name, entry]) => [name, canonical(entry)]));
}

function pathsIn(node: unknown, path: YamlPath = []): YamlPath[] {
  if (typeof node !== 'object' || node === null) return [path];
  const below = Object.entries(node).flatMap(([step, child]) =>
    pathsIn(child, [...path, Array.isArray(node) ? Number(step) : step]),
  );
  return [path, ...below];
}

const wish = fc.record({ where: fc.nat(), what: fc.nat(5), value: value(2) });

function operationFor(document: object, wanted: { where: number; what: number; value: unknown }): YamlOperation {
  const { where, what, value } = wanted;
  const path = pick(pathsIn(document), where);
  const old = valueAt(document, path);
  if (path.length > 0) {
    if (what <= 1) return { op: 'remove', path };
    if (what === 2 && typeof path.at(-1) === 'string') return { op: 'renameKey', path, name: `key: ${where}` };
    if (what === 3) return { op: 'set', path, value };
  }
  if (Array.isArray(old)) return { op: 'append', path, value };
  if (isRecord(old) || old === null) return { op: 'set', path: [...path, 'fresh'], value };
  if (typeof old !== 'string' || typeof value !== 'string' || old === '😀') return { op: 'set', path, value };
  return { op: 'replaceInScalar', path, start: Math.min(what, old.length), end: old.length, text: value };
}

/** The meaning of the operations, by rebuilding the data from the top. At most one operation has each path. */
function expectedData(node: unknown, operations: YamlOperation[], path: YamlPath = []): unknown {
  const at = (place: YamlPath) => operations.find((other) => other.path.join('\0') === place.join('\0'));
  const [here, fresh] = [at(path), at([...path, 'fresh'])];
  if (here?.op === 'set') return here.value;
  if (here?.op === 'replaceInScalar') return applyEdits(node as string, [here]);
  if (typeof node !== 'object' || (node === null && !fresh)) return node;
  const entries = Object.entries(node ?? {}).flatMap(([step, child]): [string, unknown][] => {
    const operation = at([...path, step]);
    if (operation?.op === 'remove') return [];
    return [[operation?.op === 'renameKey' ? operation.name : step, expectedData(child, operations, [...path, step])]];
  });
  if (Array.isArray(node)) return [...entries.map(([, item]) => item), ...(here?.op === 'append' ? [here.value] : [])];
  return Object.fromEntries(fresh?.op === 'set' ? [...entries, ['fresh', fresh.value]] : entries);
}

test('any operations, in any style, give the expected data and keep the line ends', () => {
  fc.assert(
    fc.property(data, yamlStyle, fc.array(wish, { maxLength: 6 }), (document, style, wishes) => {
      const all = wishes.map((wanted) => operationFor(document, wanted));
      const isWithin = ({ path }: YamlOperation, outer: YamlOperation) =>
        outer.op === 'set'
          ? outer.path.every((step, depth) => step === path[depth])
          : path.join() === outer.path.join();
      const operations = all.filter((one) => !all.some((other) => other !== one && isWithin(one, other)));
      const text = renderYaml(document, style);
      const edited = edit(text, ...operations);
      expect(canonical(parse(edited))).toEqual(canonical(expectedData(document, operations)));
      if (style.lastNewline) expect(edited.at(-1)).toBe('\n');
      if (text.includes('\n')) expect(edited.replaceAll(style.eol, '')).not.toMatch(/[\r\n]/);
    }),
  );
});

test('an operation leaves the lines outside its place as they were', () => {
  fc.assert(
    fc.property(data, yamlStyle, wish, (document, style, wanted) => {
      const operation = operationFor(document, wanted);
      const text = renderYaml(document, { ...style, multilineFlowRate: 0 });
      const { root } = parseYaml(text);
      const lineOf = (offset: number) => text.slice(0, offset).split('\n').length - 1;
      // The place of a new key, and of the last entry to go, is the collection that holds it.
      const siblings = Object.keys(valueAt(document, operation.path.slice(0, -1)) ?? {});
      const isAboutParent = !nodeAt(root, operation.path) || (operation.op === 'remove' && siblings.length === 1);
      const path = isAboutParent ? operation.path.slice(0, -1) : operation.path;
      const node = nodeAt(root, path)!;
      const dash = text.slice(0, node.start).search(/- *(#.*)?(\s|#.*)*$/);
      const start = pairAt(root, path)?.key.start ?? (dash < 0 ? node.start : dash);
      const lines = text.split(/\r?\n/);
      const [before, after] = [lines.slice(0, lineOf(start)), lines.slice(lineOf(node.end) + 1)];
      // What follows the first entry of `- a: 1` moves up beside the dash.
      if (operation.op === 'remove' && /- +$/.test(text.slice(0, start))) {
        after.splice(0, after.findIndex((line) => line !== '') + 1);
      }
      const edited = edit(text, operation).split(/\r?\n/);
      expect(edited.slice(0, before.length)).toEqual(before);
      let kept = 0;
      for (const line of edited.slice(before.length)) if (line === after[kept]) kept++;
      expect(after.slice(kept)).toEqual([]);
    }),
  );
});

test('adding a key or an item and removing it restores every byte', () => {
  fc.assert(
    fc.property(data, yamlStyle, wish, (document, style, { where, value }) => {
      const collections = pathsIn(document).filter((path) => valueAt(document, path) instanceof Object);
      const path = pick(collections, where);
      const old = valueAt(document, path);
      const added = [...path, Array.isArray(old) ? old.length : 'fresh'];
      const text = renderYaml(document, style);
      const edited = edit(text, Array.isArray(old) ? { op: 'append', path, value } : { op: 'set', path: added, value });
      expect(edit(edited, { op: 'remove', path: added })).toBe(text);
    }),
  );
});

test('renaming there and back restores every byte', () => {
  const rename = (text: string, from: string, to: string) => {
    const document = parse(text);
    const operations = pathsIn(document).flatMap((path): YamlOperation[] => {
      const found = valueAt(document, path);
      const start = typeof found === 'string' ? found.indexOf(from) : -1;
      return [
        ...(path.at(-1) === from ? [{ op: 'renameKey', path, name: to } as const] : []),
        ...(start < 0 ? [] : [{ op: 'replaceInScalar', path, start, end: start + from.length, text: to } as const]),
      ];
    });
    return edit(text, ...operations);
  };
  fc.assert(
    fc.property(data, yamlStyle, fc.constantFrom('two', 'github', 'tools', 'it'), (document, style, id) => {
      const text = renderYaml({ ...document, list: [id] }, style);
      const renamed = rename(text, id, 'brand_new');
      expect(renamed).toContain('brand_new');
      expect(rename(renamed, 'brand_new', id)).toBe(text);
    }),
  );
});

test('what is formatted means the same in YAML 1.1 and 1.2', () => {
  const signs = fc.string({ unit: fc.constantFrom(...Array.from('019_.:-+xob ,#?~<=yn\n\'"\\\u0085')), maxLength: 5 });
  fc.assert(
    fc.property(fc.oneof(signs, signs, fc.string({ unit: 'binary' }), fc.double()), data, (scalar, more) => {
      fc.pre(!Object.is(scalar, -0));
      const document = { scalar, list: [scalar], keyed: { [scalar]: 1 }, more };
      for (const version of ['1.1', '1.2'] as const) {
        expect(canonical(parse(formatDocument(document), { version }))).toEqual(canonical(document));
        expect(parse(`[${formatScalar(scalar, { flow: true })}]`, { version })).toEqual([scalar]);
      }
    }),
  );
});
