import assert from 'node:assert/strict';
import { editYaml } from '../../../server/engine/edit/yaml/edit.ts';
import { readFull } from '../../../server/engine/syntax/yaml/full-reader.ts';
import { toData } from '../../../server/engine/syntax/yaml/navigate.ts';
import { readQuick } from '../../../server/engine/syntax/yaml/quick-reader.ts';
import { assertInside, unlessRefused } from '../checks.ts';

// The first three bytes choose the operation, its place and its value.
export const SEEDS = [
  '000a: b # c\nl:\n  - x   # y\n  - "z"\nm: {k: [1, \'行\'], e: }\n',
  '111a: &x\r\n- 1\r\n- k: v\r\n  j: >-\r\n    t\r\nb: *x',
  '222---\nb: &b {k: v}\nc:\n    <<: *b\n    d: [\n      p, # q\n      r,\n    ]\n...\n',
];

const VALUES = ['x', 'no', 'a: b # c', '', 'two\nlines', 1, true, ['p', 'q'], { k: { l: [1] } }];

function pathsOf(data, path = []) {
  const entries =
    typeof data === 'object' && data !== null ? (Array.isArray(data) ? [...data.entries()] : Object.entries(data)) : [];
  return [{ path, data }, ...entries.flatMap(([key, value]) => pathsOf(value, [...path, key]))];
}

function operationAt({ path, data }, choice, value) {
  const isMap = typeof data === 'object' && data !== null && !Array.isArray(data);
  const operations = [
    path.length > 0 && { op: 'set', path, value },
    path.length > 0 && { op: 'remove', path },
    isMap && { op: 'set', path: [...path, 'added', 'inner'], value },
    Array.isArray(data) && { op: 'append', path, value },
    typeof path.at(-1) === 'string' && { op: 'renameKey', path, name: 'null' },
    typeof data === 'string' && { op: 'replaceInScalar', path, start: 0, end: Math.min(1, data.length), text: 'n' },
  ].filter(Boolean);
  return operations[choice % operations.length];
}

export function fuzz(bytes: Buffer) {
  const [choice = 0, place = 0, value = 0] = bytes;
  const text = bytes.subarray(3).toString();
  const full = readFull(text, 0, false);
  const quick = readQuick(text, 0);
  if (quick) assert.deepEqual(quick, full);
  assertInside(text, full.problems);
  if (full.problems.length > 0) return;

  const places = pathsOf(toData(full.root, { keepNulls: true }));
  const operation = operationAt(places[place % places.length], choice, VALUES[value % VALUES.length]);
  // editYaml parses its result and compares it with the intended data, so a wrong splice can only end as a refusal.
  if (operation) assertInside(text, unlessRefused(() => editYaml('file.yaml', text, [operation])) ?? []);
}
