import { describe, expect, test } from 'vitest';
import { setLanguage } from '../../../server/engine/base/language.ts';
import { LineIndex } from '../../../server/engine/base/line-index.ts';
import { Refusal } from '../../../server/engine/base/refusal.ts';
import type { Span } from '../../../server/engine/base/text.ts';
import { fixesFor } from '../../../server/engine/refactor/fixes/index.ts';
import { complete } from '../../../server/engine/ide/completion/complete.ts';
import { hover } from '../../../server/engine/ide/hover/hover.ts';
import { inlayHints } from '../../../server/engine/ide/inlay-hints.ts';
import { callablesAt, incomingCalls, outgoingCalls } from '../../../server/engine/ide/navigation/call-hierarchy.ts';
import { definitionAt } from '../../../server/engine/ide/navigation/definition.ts';
import { implementationAt } from '../../../server/engine/ide/navigation/implementation.ts';
import { lensesIn } from '../../../server/engine/ide/navigation/lenses.ts';
import { linksIn } from '../../../server/engine/ide/navigation/links.ts';
import { type OutlineItem, outlineOf } from '../../../server/engine/ide/navigation/outline.ts';
import { typeDefinitionAt } from '../../../server/engine/ide/navigation/type-definition.ts';
import { highlightsAt, referencesAt } from '../../../server/engine/ide/navigation/uses.ts';
import { searchSymbols } from '../../../server/engine/ide/navigation/workspace-symbols.ts';
import { planSymbolRename } from '../../../server/engine/ide/rename/plan.ts';
import { renameableAt } from '../../../server/engine/ide/rename/prepare.ts';
import { LiveFindings, type Project } from '../../../server/engine/api/index.ts';
import { exampleFiles } from '../../../server/engine/integrations/init/example-files.ts';
import { referencesIn } from '../../../server/engine/model/reference-index.ts';
import { type Files, projectOf } from '../../support/fixture.ts';
import { type Editor, startEditor } from '../../support/lsp.ts';

function example(language: 'en' | 'zh', lineEnd: string): Files {
  setLanguage(language);
  return Object.fromEntries(
    Object.entries(exampleFiles()).map(([file, text]) => [file, text.replaceAll('\n', lineEnd)]),
  );
}

/** Throws if a span does not lie in its file or in its whole. `expect` would take most of the sweep's time. */
function requireSound(project: Project, file: string, spans: readonly (Span & { file?: string; whole?: Span })[]) {
  for (const span of spans) {
    const { start, end, whole = span } = span;
    const length = project.store.text(span.file ?? file)?.length ?? -1;
    if (!(0 <= whole.start && whole.start <= start && start <= end && end <= whole.end && whole.end <= length))
      throw new Error(`Out of place: ${JSON.stringify(span)}`);
  }
}

function unlessRefused<Result>(ask: () => Result) {
  try {
    return ask();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

const flattened = (items: readonly OutlineItem[]): OutlineItem[] =>
  items.flatMap((item) => [item, ...flattened(item.children)]);

function askAboutFile(project: Project, file: string, length: number) {
  const hints = inlayHints(project, file, { start: 0, end: length });
  requireSound(project, file, [
    ...flattened(outlineOf(project, file)),
    ...linksIn(project, file),
    ...lensesIn(project, file),
    ...hints.map(({ offset }) => ({ start: offset, end: offset })),
  ]);
}

/** Returns how many answers there were. */
function askAt(project: Project, file: string, offset: number) {
  const at = [project, file, offset] as const;
  const calls = callablesAt(...at).flatMap(({ symbol }) => [
    ...incomingCalls(project, symbol),
    ...outgoingCalls(project, symbol),
  ]);
  const spans = [
    ...complete(...at, { snippets: true, reindents: offset % 2 === 0 }).items.map(({ span }) => span),
    ...[hover(...at)?.span ?? [], unlessRefused(() => renameableAt(...at))?.span ?? []].flat(),
    ...[definitionAt, typeDefinitionAt, implementationAt].flatMap((find) => find(...at).targets),
    ...referencesAt(...at, true),
    ...highlightsAt(...at),
    ...calls.map(({ other }) => other.target),
  ];
  requireSound(project, file, spans);
  return spans.length;
}

function explained(place: string, ask: () => void) {
  try {
    ask();
  } catch (error) {
    throw new Error(`Failed at ${place}`, { cause: error });
  }
}

describe.each([
  ['en', '\n'],
  ['zh', '\r\n'],
] as const)('the example in %s with %j', (language, lineEnd) => {
  test('gives each reference a definition, a hover, and references that include it', () => {
    const files = example(language, lineEnd);
    const project = projectOf(files);
    const references = Object.keys(files).flatMap((file) => referencesIn(project, file));
    expect(new Set(references.map(({ target }) => target.kind)).size).toBe(12);
    for (const { file, start, end } of references) {
      const place = `${file}@${start}`;
      expect(definitionAt(project, file, start).targets, place).not.toEqual([]);
      expect(hover(project, file, start)?.blocks ?? [], place).not.toEqual([]);
      expect(referencesAt(project, file, start, false), place).toContainEqual(
        expect.objectContaining({ file, start, end }),
      );
    }
  });

  test('answers at every position', () => {
    const files = example(language, lineEnd);
    const project = projectOf(files);
    let answers = 0;
    for (const [file, text] of Object.entries(files)) {
      askAboutFile(project, file, text.length);
      for (let offset = 0; offset <= text.length; offset++)
        explained(`${file}@${offset}`, () => (answers += askAt(project, file, offset)));
    }
    expect(answers).toBeGreaterThan(10_000);
  });
});

test('the example answers wherever a file is cut short', () => {
  const files = example('zh', '\r\n');
  const project = projectOf(files, { live: true });
  const findings = new LiveFindings(project);
  // Fixes and renames check a whole plan, so each is asked for once in a file.
  const tried = new Set<string>();
  const isNew = (key: string) => !tried.has(key) && tried.add(key);
  for (const [file, text] of Object.entries(files)) {
    for (let length = 0; length < text.length; length++) {
      project.store.setUnsaved(file, text.slice(0, length));
      explained(`${file} cut at ${length}`, () => {
        askAboutFile(project, file, length);
        askAt(project, file, length);
        for (const { diagnostic } of findings.in(file)) {
          if (isNew(`${file} ${diagnostic.code} ${diagnostic.start}`)) fixesFor(project, diagnostic);
        }
        const symbol = unlessRefused(() => renameableAt(project, file, length))?.symbol;
        if (!symbol || !isNew(`${file} ${symbol.kind} ${project.facts(file).parsed}`)) return;
        unlessRefused(() => planSymbolRename(project, symbol, 'zebra', { movesFolders: true, unsavedFiles: [] }));
        requireSound(
          project,
          file,
          searchSymbols([project], '').map(({ target }) => target),
        );
      });
    }
    project.store.setUnsaved(file, undefined);
  }
  expect(tried.size).toBeGreaterThan(100);
});

const METHODS = [
  'completion',
  'hover',
  'definition',
  'typeDefinition',
  'implementation',
  'references',
  'documentHighlight',
  'documentLink',
  'documentSymbol',
  'prepareCallHierarchy',
  'prepareRename',
  'rename',
  'codeAction',
  'codeLens',
  'inlayHint',
  'diagnostic',
];

async function askServer(editor: Editor, file: string, position: object) {
  const range = { start: { line: 0, character: 0 }, end: position };
  const context = { diagnostics: [], includeDeclaration: true };
  const params = { ...editor.document(file), position, range, context, newName: 'zebra' };
  const ask = (method: string) =>
    editor.request(`textDocument/${method}`, params).catch((error) => {
      if (/rename/i.test(method) && error.data?.code && error.data.code !== 'internal-error') return null;
      throw new Error(`${method} failed in ${file} at ${JSON.stringify(position)}`, { cause: error });
    });
  const answers = new Map(await Promise.all(METHODS.map(async (method) => [method, await ask(method)] as const)));
  for (const lens of answers.get('codeLens')) await editor.request('codeLens/resolve', lens);
  for (const item of answers.get('prepareCallHierarchy') ?? []) {
    for (const way of ['incoming', 'outgoing']) await editor.request(`callHierarchy/${way}Calls`, { item });
  }
  return METHODS.filter((method) => Object.keys(answers.get(method) ?? {}).length > 0);
}

test('the server answers every request at a sample of positions, whole and cut short', async () => {
  const files = example('zh', '\r\n');
  const editor = await startEditor(files, {
    capabilities: {
      workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] } },
      textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } } },
    },
  });
  const answered = new Set<string>();
  const askAt = async (file: string, position: object) =>
    (await askServer(editor, file, position)).forEach((method) => answered.add(method));
  for (const [file, text] of Object.entries(files)) {
    const lines = new LineIndex(text);
    editor.open(file);
    await askAt(file, { line: 999, character: 999 });
    for (let offset = 13; offset < text.length; offset += 89) {
      await askAt(file, lines.positionAt(offset));
      editor.change(file, text.slice(0, offset));
      await askAt(file, lines.positionAt(offset));
      editor.change(file, text);
    }
  }
  expect([...answered].sort()).toEqual(METHODS.toSorted());
  expect([editor.stderr, editor.all('window/logMessage').filter(({ type }) => type === 1)]).toEqual(['', []]);
});
