import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../client-vscode/package.json';
import english from '../../client-vscode/package.nls.json';
import chinese from '../../client-vscode/package.nls.zh-cn.json';
import { version } from '../../package.json';
import { FOLDER_KINDS } from '../../server/engine/base/kinds.ts';
import { WORKSPACE_COMMANDS } from '../../server/lsp/commands/names.ts';

const commands = manifest.contributes.commands.map(({ command }) => command);

test('every text in the manifest is there in both languages, and no other', () => {
  const keys = [...JSON.stringify(manifest).matchAll(/"%([\w.]+)%"/g)].map(([, key]) => key).sort();
  expect(Object.keys(english).sort()).toEqual(keys);
  expect(Object.keys(chinese).sort()).toEqual(keys);
  expect(Object.values(chinese).filter((text) => !/\p{Script=Han}/u.test(text))).toEqual([]);
});

test('menus name only declared commands, and none has the id of a command of the server', () => {
  const used = Object.values(manifest.contributes.menus).flatMap((items) =>
    items.flatMap((item) => ('command' in item ? [item.command] : [])),
  );
  expect(new Set(used)).toEqual(new Set(commands));
  expect(commands.filter((command) => WORKSPACE_COMMANDS.includes(command))).toEqual([]);
});

test('rename and delete are offered for every kind that has them', () => {
  const conditions = manifest.contributes.menus['view/item/context']
    .filter(({ command }) => /rename|delete/i.test(command))
    .map(({ when }) => when);
  const wanted = expect.stringContaining(`viewItem =~ /^(${FOLDER_KINDS.join('|')})$/`);
  expect(conditions).toEqual([wanted, wanted]);
});

test('the extension claims no language and no untrusted folder', () => {
  expect(manifest.contributes).not.toHaveProperty('languages');
  expect(manifest.capabilities.untrustedWorkspaces.supported).toBe(false);
});

test('the extension has the version of its server, and its lock names no registry', () => {
  expect(manifest.version).toBe(version);
  expect(readFileSync('client-vscode/package-lock.json', 'utf8')).not.toContain('"resolved"');
});
