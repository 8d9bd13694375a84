import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { BOM, withoutBom } from '../../server/engine/base/text.ts';
import { planCreate } from '../../server/engine/refactor/manage/create.ts';
import { planDelete } from '../../server/engine/refactor/manage/delete.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { planSet } from '../../server/engine/refactor/manage/set.ts';
import { mentionsOfResource } from '../../server/engine/refactor/manage/referrers.ts';
import { referencesTo } from '../../server/engine/model/reference-index.ts';
import { diagnosticsOf, type Files, PATHS, projectOf } from '../support/fixture.ts';
import { changed, contentsOf, projects } from './projects.ts';
import { write } from './support.ts';

/** What the files say, read by another parser than the engine's. */
function read(files: Files) {
  const entries = Object.entries(files).filter(([path]) => !path.endsWith('.gitkeep'));
  return Object.fromEntries(
    entries.map(([path, written]) => {
      const text = withoutBom(written).replaceAll('\r\n', '\n');
      if (path.endsWith('SKILL.md')) return [path, parse(text.split(/^---\n/m)[1])];
      return [path, path.endsWith('.yaml') ? parse(text) : text];
    }),
  );
}

async function errorsOf(files: Files) {
  return (await diagnosticsOf(files)).filter(({ severity }) => severity === 'error').map(({ code }) => code);
}

/** Every line but those that `mayChange` is still there, in order, with its own line end; and so is a BOM. */
function expectOtherLinesKept(before: Files, edited: Files, mayChange: (line: string) => boolean) {
  for (const [path, text] of Object.entries(edited)) {
    if (!(path in before)) continue;
    expect(text.startsWith(BOM), path).toBe(before[path].startsWith(BOM));
    const ended = (whole: string) =>
      before[path].endsWith('\n') ? whole : whole + (/\r/.test(text + before[path]) ? '\r\n' : '\n');
    const linesOf = (whole: string) => ended(withoutBom(whole)).split('\n');
    const rest = linesOf(text).values();
    const lost = linesOf(before[path]).filter((line) => {
      if (mayChange(line)) return false;
      for (let next = rest.next(); !next.done; next = rest.next()) if (next.value === line) return false;
      return true;
    });
    expect(lost, `${before[path]}\n${text}`).toEqual([]);
  }
}

const nameIn = (id: string) => id.slice(id.indexOf('/') + 1);
const runs = { numRuns: Number(process.env.RUNS ?? 40) };

test('a delete adds no error, leaves the expected data and keeps other lines', async () => {
  const property = fc.asyncProperty(projects, async ({ model, files, kind, id }) => {
    const after = write(files, (project) => planDelete(project, kind, id));
    const expected = changed(model, kind, id);
    expect(read(after.files)).toEqual(contentsOf(expected));
    expect(await errorsOf(after.files)).toEqual(
      expected.abilities.flatMap(({ nodes }) => (nodes.length ? [] : 'ability-empty')),
    );
    // Beside the id's own lines: a Knowledge entry, and the key and brackets of a collection that is emptied.
    const structure = /^\s*(?:["']?(?:skills|tools|knowledge|nodes|after|allow|deny|runtime|top_k)["']?:|[\]}])/;
    const isComment = (line: string) => kind === 'knowledge' && /^\s*(?:#|$)/.test(line);
    expectOtherLinesKept(
      files,
      after.changed,
      (line) => line.includes(nameIn(id)) || structure.test(line) || isComment(line),
    );
  });
  await fc.assert(property, runs);
});

test('a rename adds no error, leaves the expected data and keeps other lines', async () => {
  const property = fc.asyncProperty(
    projects,
    fc.constantFrom('fresh', 'yes', 'true'),
    async ({ model, files, kind, id }, to) => {
      const after = write(files, (project) => planRename(project, kind, id, to));
      expect(read(after.files)).toEqual(contentsOf(changed(model, kind, id, to)));
      expect(await errorsOf(after.files)).toEqual([]);
      expectOtherLinesKept(files, after.changed, (line) => line.includes(nameIn(id)));
    },
  );
  await fc.assert(property, runs);
});

test('renaming there and back restores every byte', () => {
  const property = fc.property(projects, ({ files, kind, id }) => {
    const there = write(files, (project) => planRename(project, kind, id, 'fresh'));
    expect(write(there.files, (project) => planRename(project, kind, there.details.newId, nameIn(id))).files).toEqual(
      files,
    );
  });
  fc.assert(property, runs);
});

test('a new Node adds no error and one list item', async () => {
  const property = fc.asyncProperty(projects, fc.constantFrom('fresh', 'off'), async ({ model, files }, name) => {
    const [{ id, nodes }] = model.abilities;
    const after = write(files, (project) => planCreate(project, 'node', `${id}/${name}`));
    const list = `abilities/${id}/ability.yaml`;
    expect(read(after.files)[list]).toEqual({ ...read(files)[list], nodes: [...nodes.map((node) => node.id), name] });
    expect(await errorsOf(after.files)).toEqual([]);
    expectOtherLinesKept(files, after.changed, (line) => line.includes(nodes[nodes.length - 1].id));
  });
  await fc.assert(property, runs);
});

test('set stores any text as it is, and keeps other lines', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1 :#-"\'\\\n{[&*!|%中'.split(''), 'no', '0x1'), minLength: 1 });
  const property = fc.property(
    projects,
    text.filter((value) => value.trim() !== ''),
    ({ files }, value) => {
      const after = write(files, (project) => planSet(project, 'config', 'metadata.name', value));
      expect(read(after.files)[PATHS.config]).toEqual({ ...read(files)[PATHS.config], metadata: { name: value } });
      expectOtherLinesKept(files, after.changed, (line) => /name|a b/.test(line));
    },
  );
  fc.assert(property, runs);
});

test('a write mends the references that the index shows', () => {
  const property = fc.property(projects, ({ files, kind, id }) => {
    const project = projectOf(files);
    expect(new Set(mentionsOfResource(project, { kind, id }))).toEqual(new Set(referencesTo(project, { kind, id })));
  });
  fc.assert(property, runs);
});

/** Lines that make a file odd, wrong or broken, each about the resource at hand. */
const oddities = (name: string) => [
  `helpers: [${name}]`,
  `x: &x { skills: [${name}], entry: ${name} }\n<<: *x`,
  `knowledge: { ${name}: }`,
  `skills: &s [${name}, ${name}]\ntools: *s`,
  `nodes: [&n ${name}, *n, [${name}]]\nid: *n`,
  `id: >-\n  ${name}`,
  `inputs: { a: { from: "\\x61lpha.${name}" }, b: { from: ${name} } }`,
  `[${name}](nodes/${name}) \`${name}\` [\`${name}\`][d] ![${name}](nodes/${name}/a.png)\n\n[d]: nodes/${name}`,
  '[',
];

test('in a damaged project, a delete or rename succeeds or is refused, and never fails otherwise', () => {
  const damages = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.boolean()), { minLength: 1, maxLength: 4 });
  const property = fc.property(projects, damages, fc.boolean(), ({ files, kind, id }, damage, force) => {
    const damaged = { ...files };
    const paths = Object.keys(files).filter((path) => /(?:\.yaml|ability\.md)$/.test(path));
    for (const [file, line, replaces] of damage) {
      const [path, lines] = [paths[file % paths.length], oddities(nameIn(id))];
      damaged[path] = `${replaces ? '' : `${damaged[path]}\n`}${lines[line % lines.length]}\n`;
    }
    const planners = [
      (project) => planDelete(project, kind, id, { force }),
      (project) => planRename(project, kind, id, 'fresh', { force }),
    ];
    for (const planner of planners) {
      let after: Files;
      try {
        after = write(damaged, planner).files;
      } catch (error) {
        expect(error, String(error.stack)).toBeInstanceOf(Refusal);
        expect(error.code, error.message).toMatch(/^(?:file-broken|possible-reference|alias-conflict)$/);
        continue;
      }
      expect(referencesTo(projectOf(after), { kind, id })).toEqual([]);
    }
  });
  fc.assert(property, runs);
});
