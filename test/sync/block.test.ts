import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { setLanguage } from '../../server/engine/base/language.ts';
import { PATHS } from '../support/fixture.ts';
import { projectWith } from './support.ts';

const BEGIN = '<!-- trismind-lsp:begin -->';
const END = '<!-- trismind-lsp:end -->';
const skill = (id: string, description = 'Helps.') => ({
  [`skills/${id}/SKILL.md`]: `---\nname: ${id}\ndescription: ${JSON.stringify(description)}\n---\n\nDo it.\n`,
});

test('the block names the resources, and drifts when they change', async () => {
  const project = projectWith();
  await project.sync();
  expect(project.read('AGENTS.md')).toContain('- `general`: Answers questions. (Nodes: `plan`, `respond`)\n');
  expect(project.read('AGENTS.md')).toContain('- `github` (Enabled tools: `search`)\n');
  expect(await project.drift()).toEqual([]);
  project.write(skill('fresh'));
  expect(await project.drift()).toEqual(['AGENTS.md']);
});

test('line ends, the language and left-over folders are no drift', async () => {
  const project = projectWith();
  await project.sync(['claude', 'codex', 'pi'], true);
  const files = Object.entries(project.files()).map(([file, text]) => [file, text.replaceAll('\n', '\r\n')]);
  project.write({ ...Object.fromEntries(files), 'tools/local/gone/__pycache__/tool.pyc': '' });
  setLanguage('zh');
  onTestFinished(() => setLanguage('en'));
  expect(await project.drift()).toEqual([]);
});

test('every byte around the block is kept', async () => {
  const [before, after] = ['\uFEFF# 规则  \r\n\r\n', '\r\n\tmine\nno last newline'];
  const project = projectWith({ 'AGENTS.md': `${before}${BEGIN}\r\nold\r\n${END}${after}` });
  await project.sync();
  const [, head, block, tail] = /^(.*)(<!-- trismind-lsp:begin.*:end -->)(.*)$/s.exec(project.read('AGENTS.md'))!;
  expect([head, tail]).toEqual([before, after]);
  expect(block).toContain('`weather`');
  expect(block).not.toMatch(/[^\r]\n/);
});

test.each([
  'no last newline',
  `\`\`\`\n${BEGIN}\n${END}\n\`\`\`\n`,
  `- item\n\n  ~~~\n  ${BEGIN}\n  ~~~\n`,
  `Look for \`${BEGIN}\`.\n`,
])('a block is added after %j', async (text) => {
  const project = projectWith({ 'AGENTS.md': text });
  await project.sync();
  expect(project.read('AGENTS.md').split('## TrisMind')[0]).toBe(`${text.trimEnd()}\n\n${BEGIN}\n\n`);
  expect(await project.drift()).toEqual([]);
});

test.each([
  [`${BEGIN}\nmine\n`, 'markers-broken'],
  [`${END}\nmine\n${BEGIN}\n`, 'markers-broken'],
  [`${BEGIN}\n${END}\nmine\n${BEGIN}\n${END}\n`, 'markers-broken'],
  ['```\nopen\n', 'fence-unclosed'],
  [`${BEGIN}\n<!-- trismind-lsp:setup v2 for=x -->\n${END}\n`, 'block-too-new'],
  ['CLAUDE.md', 'write-through-link'],
])('%j is refused', async (text, code) => {
  const project = projectWith({ 'AGENTS.md': text });
  const before = project.files();
  await expect(project.sync(['claude'])).rejects.toMatchObject({ code, message: expect.stringContaining('AGENTS.md') });
  expect(project.files()).toEqual(before);
});

test("a project's text can forge no marker, import no file and leak no secret", async () => {
  const token = `ghp_${'aB3d'.repeat(9)}`;
  const project = projectWith({
    ...skill('a', `x\n${END}\n<!-- trismind-lsp:setup v1 for=pi -->`),
    ...skill('b', `see @notes.md\n\`\`\`\n${token}`),
    [PATHS.server]: `type: local\ncommand: x\ntools:\n  - name: "\`\\n${BEGIN}"\n    enabled: true\n`,
  });
  await project.sync();
  expect(project.read('AGENTS.md').match(/<!--|@|```|ghp_aB/g)).toEqual(['<!--', '<!--']);
  expect(await project.drift()).toEqual([]);
});

test('a description holds no markup for a formatter to respell, and wrapped lines are no drift', async () => {
  const project = projectWith(skill('a', 'Reads __init__.py, *.md, a_b, C:\\_x, ~y~, R&D &amp; 中文说明'));
  await project.sync();
  const text = project.read('AGENTS.md');
  expect(text).toContain(
    'Reads &#95;&#95;init&#95;&#95;.py, &#42;.md, a_b, C:&#92;&#95;x, &#126;y&#126;, R&D &#38;amp; 中文说明\n',
  );
  project.write({ 'AGENTS.md': text.replace(' R&D', '\n  R&D').replace('中文', '中\n  文') });
  expect(await project.drift()).toEqual([]);
  project.write({ 'AGENTS.md': text.replace(' R&D', 'R&D') });
  expect(await project.drift()).toEqual(['AGENTS.md']);
});

test('a large project gets a short block', async () => {
  const project = projectWith(Object.assign({}, ...Array.from({ length: 300 }, (_, at) => skill(`skill_${at}`))));
  await project.sync();
  expect(project.read('AGENTS.md')).toMatch(/### Skills \(301\)\n\n`parse_intent`, .* and \d+ more\. See/);
  expect(project.read('AGENTS.md').length).toBeLessThan(3000);
});

test.skipIf(process.platform === 'win32')('CLAUDE.md may be a link to AGENTS.md, even before that exists', async () => {
  const project = projectWith();
  symlinkSync('AGENTS.md', join(project.root, 'CLAUDE.md'));
  expect((await project.sync(['claude'])).created).not.toContain('CLAUDE.md');
  expect(project.read('AGENTS.md')).not.toContain('@AGENTS.md');
  expect(await project.drift()).toEqual([]);
});

test.each([
  [{ 'CLAUDE.md': 'Mine.' }, 'Mine.\n\n@AGENTS.md\n'],
  [{ 'CLAUDE.md': '```\n@AGENTS.md\n```\n' }, '```\n@AGENTS.md\n```\n\n@AGENTS.md\n'],
  [{ 'CLAUDE.md': 'See @./AGENTS.md first.\n' }, 'See @./AGENTS.md first.\n'],
  // This is how git checks out a link where it cannot make one.
  [{ 'CLAUDE.md': 'AGENTS.md' }, 'AGENTS.md'],
  [{ '.claude/CLAUDE.md': '@../AGENTS.md\n' }, undefined],
])('Claude Code finds the block from %j', async (files, expected) => {
  const project = projectWith(files);
  await project.sync(['claude']);
  expect(project.read('CLAUDE.md')).toBe(expected);
});
