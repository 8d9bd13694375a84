import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../client-vscode/package.json';
import english from '../../client-vscode/package.nls.json';
import chinese from '../../client-vscode/package.nls.zh-cn.json';
import { version } from '../../package.json';
import { FOLDER_KINDS } from '../../server/engine/base/kinds.ts';
import { OPERATION_NAMES } from '../../server/engine/operations/registry.ts';
import { WORKSPACE_COMMANDS } from '../../server/lsp/commands/names.ts';
import { readFiles } from '../support/scratch.ts';

const commands = manifest.contributes.commands.map(({ command }) => command);

const sources = readFiles('client-vscode/src');
const namesIn = (text: string, pattern: RegExp) =>
  [...new Set([...text.matchAll(pattern)].map(([, name]) => name))].sort();

/** The operations that no command of the extension runs, and why. */
const LEFT_OUT = {
  apply: 'a batch is for programs, and a person takes its steps one by one',
  get: 'the value is read in its file, or in a hover',
  set: 'the file is edited, with completion',
  unset: 'the file is edited',
  fix: 'it is the quick fix of a diagnostic',
  references: 'it is Find All References',
  'mcp.add': 'New Resource runs create',
  'knowledge.add': 'New Resource runs create',
};

test('each operation is run by the extension, or deliberately left out', () => {
  const call = /(?:\.ask|\.query|runCommand|previewThenCommit)(?:<.*?>)?\(\s*(?:services,\s*)?'trismind\.([\w.]+)'/g;
  const run = namesIn(Object.values(sources).join('\n'), call);
  expect(OPERATION_NAMES.filter((name) => !run.includes(name)).sort()).toEqual(Object.keys(LEFT_OUT).sort());
});

test('each command in the manifest is registered, and each that is registered can be reached', () => {
  const registered = [
    ...namesIn(sources['commands/index.ts'], /^ {2}'(trismind\.[\w.]+)':/gm),
    ...namesIn(sources['extension.ts'], /registerCommand\('([\w.]+)'/g),
  ];
  const fromServer = ['trismind.showReferences', 'trismind.createWithSource'];
  expect(registered.sort()).toEqual([...commands, ...fromServer].sort());
});

test('every text in the manifest is there in both languages, and no other', () => {
  const keys = namesIn(JSON.stringify(manifest), /"%([\w.]+)%"/g);
  expect(Object.keys(english).sort()).toEqual(keys);
  expect(Object.keys(chinese).sort()).toEqual(keys);
  expect(Object.values(chinese).filter((text) => !/\p{Script=Han}/u.test(text))).toEqual([]);
});

test('menus name only declared commands, and none has the id of a command of the server', () => {
  const used = Object.values(manifest.contributes.menus).flatMap((items) =>
    items.flatMap((item) => ('command' in item ? [item.command] : [])),
  );
  expect(new Set([...used, 'trismind.newProject'])).toEqual(new Set(commands));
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
