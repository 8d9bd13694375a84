import { readdirSync, readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { commandFor, setFront, STEPS } from '../../server/engine/base/advice.ts';
import { setLanguage } from '../../server/engine/base/language.ts';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** What no editor shows as advice. */
const EXEMPT = [
  /^engine\/base\/advice/,
  // What coding agents read or run.
  /^engine\/integrations\/sync\/(guide|platforms)/,
  /^engine\/refactor\/agent-guard/,
  // It describes a check that only the command line runs.
  /^engine\/check\/rules\/imports/,
  // They advise git's own commands.
  /^engine\/host\/git/,
  // Its flags are CSS variables.
  /^engine\/ide\/graph\/(drawing|viewer)/,
];

const COMMANDS = [...read('docs/commands.md').matchAll(/trismind-lsp ([a-z]+)/g)].map(([, name]) => name);
const ADVICE = new RegExp(
  `(?:trismind-lsp|\\$\\{PROGRAM\\}) (?:\\$\\{|(?:${COMMANDS.join('|')})\\b(?!" *: after| *": after))|[\\p{L}"}] --[a-z]|command line|命令行|[Rr]un \\\\?["\`][a-z]`,
  'u',
);

function withoutCallsOf(name: string, source: string) {
  for (let start; (start = source.indexOf(`${name}(`)) >= 0; ) {
    let end = start + name.length + 1;
    for (let depth = 1; depth > 0; end++) depth += { '(': 1, ')': -1 }[source[end]] ?? 0;
    source = source.slice(0, start) + source.slice(end);
  }
  return source;
}

const advisingLines = (source: string) =>
  withoutCallsOf('onCommandLine', source)
    .split('\n')
    .filter((line) => !/^\s*(\/\/|\/?\*)/.test(line) && /['`]/.test(line) && ADVICE.test(line));

afterEach(() => {
  setFront('cli');
  setLanguage('en');
});

test('no message names a command or a flag, except through the table of steps', () => {
  for (const message of [`'Run "trismind-lsp sync".'`, `'Or add --force.'`, `'或加上 --force'`, `'Run "validate".'`])
    expect(advisingLines(message)).toEqual([message]);
  const found = readdirSync(new URL('../../server', import.meta.url), { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /^(engine|lsp)\/.*\.ts$/.test(path) && !EXEMPT.some((exempt) => exempt.test(path)))
    .flatMap((path) => advisingLines(read(`server/${path}`)).map((line) => `${path}: ${line.trim()}`));
  expect(found).toEqual([]);
});

test('a step is named as each front runs it', () => {
  const named = (['cli', 'neovim', 'vscode'] as const).map((front) => {
    setFront(front);
    return commandFor('enable', 'docs', '$1');
  });
  expect(named).toEqual([
    '"trismind-lsp mcp enable docs $1"',
    '":Trismind mcp enable docs $1"',
    '"TrisMind: Choose MCP Tools"',
  ]);
});

test("each step is in VS Code's palette, in both languages, and in Neovim's help", () => {
  const titlesIn = (file: string) =>
    Object.values<string>(JSON.parse(read(`client-vscode/${file}`))).map((title) => title.replace('…', ''));
  for (const [, en, zh, neovim] of Object.values(STEPS)) {
    expect(titlesIn('package.nls.json')).toContain(en);
    expect(titlesIn('package.nls.zh-cn.json')).toContain(zh);
    expect(read('client-neovim/doc/trismind.txt')).toContain(`*:Trismind-${neovim.split(' ')[0]}*`);
  }
});
