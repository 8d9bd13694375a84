import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { OPERATION_NAMES } from '../../server/engine/operations/registry.ts';
import { readFiles } from '../support/scratch.ts';

const LEFT_OUT = {
  apply: 'A list of steps is for programs.',
  fix: 'A code action runs it.',
  get: 'The file is one keystroke away.',
  set: 'The file is one keystroke away.',
  unset: 'The file is one keystroke away.',
  references: '`grr` finds them.',
  'mcp.add': '`create` adds one.',
  'knowledge.add': '`create` adds one.',
};

test("each operation is offered by Neovim's :Trismind, or is left out for a reason", () => {
  const folder = fileURLToPath(new URL('../../client-neovim/lua/trismind/commands', import.meta.url));
  const code = Object.values(readFiles(folder)).join('\n');
  const absent = OPERATION_NAMES.filter((name) => !code.includes(`'trismind.${name}'`));
  expect(absent.sort()).toEqual(Object.keys(LEFT_OUT).sort());
});
