import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../server/engine/base/text.ts';
import { changeOf } from '../../server/engine/base/change.ts';
import { LiveFindings, validate } from '../../server/engine/api/index.ts';
import { diagnosticsOf as allDiagnosticsOf } from '../../server/engine/check/resource.ts';
import { compareReported } from '../../server/engine/check/findings.ts';
import { referencesTo } from '../../server/engine/model/reference-index.ts';
import { allResources } from '../../server/engine/model/resources.ts';
import { applyStep, brokenProject, step } from '../support/broken-projects.ts';
import { BASE, diagnosticsOf, projectOf } from '../support/fixture.ts';

const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));

test('no range leaves its file', () =>
  fc.assert(
    fc.property(brokenProject, (files) => {
      const project = projectOf(files);
      const diagnostics = allResources(project).flatMap((resource) => allDiagnosticsOf(project, resource));
      const references = Object.keys(files).flatMap((file) => project.facts(file).references);
      for (const { file, start, end } of [
        ...diagnostics,
        ...diagnostics.flatMap(({ related }) => related ?? []),
        ...references,
      ]) {
        expect(start >= 0 && start <= end && end <= (files[file]?.length ?? 0), `${file} ${start}-${end}`).toBe(true);
      }
    }),
  ));

test('LF, CRLF and a BOM give the same diagnostics', () =>
  fc.assert(
    fc.asyncProperty(brokenProject, async (files) => {
      const expected = await diagnosticsOf(files);
      expect(await diagnosticsOf(mapTexts(files, (text) => text.replaceAll('\n', '\r\n')))).toEqual(expected);
      expect(await diagnosticsOf(mapTexts(files, (text) => `\uFEFF${text}`))).toEqual(expected);
    }),
  ));

test('after any edits, on the disk or unsaved, a live project equals a fresh one', () => {
  const action = fc.record({ next: step, where: fc.constantFrom('disk', 'disk', 'unsaved', 'close'), work: fc.nat(3) });
  return fc.assert(
    fc.asyncProperty(fc.array(action, { maxLength: 25, size: 'max' }), async (actions) => {
      const disk = { ...BASE };
      const unsaved = {};
      const project = projectOf(disk, { live: true });
      const live = new LiveFindings(project);
      const weather = { kind: 'tool', id: 'weather' } as const;
      for (const { next, where, work } of actions) {
        const change = where === 'close' ? mapTexts(unsaved, () => undefined) : next({ ...disk, ...unsaved });
        const paths = applyStep(where === 'disk' ? disk : unsaved, change);
        // A watcher names the topmost folder that came or went.
        if (where === 'disk') project.store.refresh(paths.flatMap((path) => [path, ...goneOrNewParents(disk, path)]));
        else for (const path of paths) project.store.setUnsaved(path, unsaved[path]);
        if (work === 1) live.update(() => true);
        if (work === 2) for (const path of paths) live.in(path);
        if (work === 3 && live.update()) referencesTo(project, weather);
      }
      live.update();
      const fresh = projectOf({ ...disk, ...unsaved });
      const shown = live.files().flatMap((file) => live.known(file).map(({ reported }) => reported));
      expect(shown.sort(compareReported)).toEqual((await validate(fresh)).report.diagnostics);
      expect(referencesTo(project, weather)).toEqual(referencesTo(fresh, weather));
    }),
  );
});

function goneOrNewParents(disk, path) {
  const parents = path
    .split('/')
    .map((_, index, parts) => parts.slice(0, index).join('/'))
    .slice(1);
  return parents.filter((parent) => Object.keys(disk).every((file) => file === path || !file.startsWith(`${parent}/`)));
}

test('a project after a change equals one read from the changed files', () =>
  fc.assert(
    fc.asyncProperty(brokenProject, fc.nat(), async (files, choice) => {
      const paths = Object.keys(files);
      fc.pre(paths.length > 0);
      const edited = paths[choice % paths.length];
      const edits = [{ start: 0, end: 0, text: 'x: [' }];
      const [from, to] = ['abilities/general', 'abilities/other'];
      const hasMove = paths.some((path) => path.startsWith(`${from}/`));
      const change = changeOf({
        edits: [{ path: edited, before: files[edited], edits }],
        deletions: ['skills/parse_intent'],
        moves: hasMove ? [{ from, to }] : [],
        creations: [{ path: 'skills/new/SKILL.md', content: 'New.' }],
      });
      const expected = Object.entries({
        ...files,
        [edited]: applyEdits(files[edited], edits),
        'skills/new/SKILL.md': 'New.',
      })
        .filter(([path]) => !path.startsWith('skills/parse_intent/'))
        .map(([path, text]) => [path.replace(`${from}/`, `${to}/`), text]);
      expect((await validate(projectOf(files).after(change))).report.diagnostics).toEqual(
        await diagnosticsOf(Object.fromEntries(expected)),
      );
    }),
    { numRuns: 60 },
  ));
