import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RULES } from '../../server/engine/api/index.ts';
import { type Change, changeOf } from '../../server/engine/base/change.ts';
import { ancestorsOf } from '../../server/engine/base/paths.ts';
import { RESOURCE_TYPES } from '../../server/engine/check/checks.ts';
import { compareStates, withoutEarlier } from '../../server/engine/check/compare.ts';
import { couldSee } from '../../server/engine/check/confined.ts';
import { LiveFindings } from '../../server/engine/check/live-findings.ts';
import { diagnosticsOf } from '../../server/engine/check/resource.ts';
import { naturalSeverityOf } from '../../server/engine/check/silencing.ts';
import { openProject } from '../../server/engine/host/open.ts';
import { exampleFiles } from '../../server/engine/integrations/init/example-files.ts';
import type { Diagnostic } from '../../server/engine/model/diagnostic.ts';
import type { Project } from '../../server/engine/model/project.ts';
import { allResources } from '../../server/engine/model/resources.ts';
import { settingsOf } from '../../server/engine/model/settings.ts';
import { brokenProject, type Step, step } from '../support/broken-projects.ts';
import { BASE, type Files, memoryDisk, PATHS, projectOf } from '../support/fixture.ts';

const placesIn = (files: Files) => [...new Set(Object.keys(files).flatMap((path) => [...ancestorsOf(path), path]))];
const rewriting = (path: string, before = '', text = '') => ({
  path,
  before,
  edits: [{ start: 0, end: before.length, text }],
});

const changing = fc.oneof(
  {
    weight: 3,
    arbitrary: step.map((next: Step) => (files: Files) => {
      const set = Object.entries(next(files));
      return changeOf({
        deletions: set.flatMap(([path, text]) => (text === undefined ? path : [])),
        edits: set.flatMap(([path, text]) =>
          text !== undefined && path in files ? rewriting(path, files[path], text) : [],
        ),
        creations: set.flatMap(([path, content]) => (content === undefined || path in files ? [] : { path, content })),
      });
    }),
  },
  fc.tuple(fc.constantFrom('delete', 'move', 'fill'), fc.nat()).map(([deed, at]) => (files: Files) => {
    const places = placesIn(files).filter((path) => path !== '' && (deed !== 'fill' || !(path in files)));
    const path = places[at % places.length];
    if (path === undefined) return changeOf({});
    if (deed === 'fill') return changeOf({ creations: [{ path: `${path}/new/x.md`, content: 'x' }] });
    return changeOf(deed === 'move' ? { moves: [{ from: path, to: `${path}x` }] } : { deletions: [path] });
  }),
);

const whole = (project: Project) => allResources(project).flatMap((resource) => diagnosticsOf(project, resource));
const without = (some: Diagnostic[], others: Diagnostic[], keyOf: (found: Diagnostic) => string) =>
  withoutEarlier(some.map(keyOf), others.map(keyOf), [(key) => [key]]).sort();

function checked(files: Files) {
  const project = projectOf(files, { live: true });
  new LiveFindings(project).update();
  return project;
}

test('by its traces, a comparison finds all that validating both states whole does', () =>
  fc.assert(
    fc.property(brokenProject, changing, (files, changeFor) => {
      const change = changeFor(files);
      const states = compareStates(checked(files), change);
      const [earlier, later] = [whole(projectOf(files)), whole(projectOf(files).after(change))];
      const keyOf = ({ file, start, code, message }) => `${file}:${start} ${code} ${message}`;
      expect(without(states.later(), states.earlier(), keyOf)).toEqual(without(later, earlier, keyOf));
      expect(without(states.earlier(), states.later(), keyOf)).toEqual(without(earlier, later, keyOf));
    }),
  ));

test('with no traces, or only some, it finds the same new errors', () =>
  fc.assert(
    fc.property(brokenProject, changing, fc.nat(12), (files, changeFor, count) => {
      const change = changeFor(files);
      const project = projectOf(files, { live: count > 0 });
      if (count > 0) new LiveFindings(project).update(() => --count === 0);
      const states = compareStates(project, change);
      const added = (later: Diagnostic[], earlier: Diagnostic[]) =>
        without(
          later.filter((found) => naturalSeverityOf(found) === 'error'),
          earlier,
          ({ file, start, code }) => `${file}:${start} ${code}`,
        );
      expect(added(states.later(), states.earlier())).toEqual(
        added(whole(projectOf(files).after(change)), whole(projectOf(files))),
      );
    }),
  ));

test('a resource that did not read what changes is not checked again', () => {
  const files = { ...BASE, [PATHS.plan]: 'name: Plan\nskills: [gone]\n' };
  const change = changeOf({ edits: [rewriting(PATHS.respond, files[PATHS.respond], 'name: Other\n')] });
  expect(whole(projectOf(files))).toHaveLength(1);
  expect(compareStates(checked(files), change).later()).toEqual([]);
});

test.each([checked, projectOf])('a new rule that reads far away does not escape: %#', (open) => {
  const far = {
    label: () => 'far',
    run: ({ store }: Project) =>
      store.text(PATHS.skill)?.includes('closely')
        ? []
        : [{ file: PATHS.tool, start: 0, end: 0, code: 'schema', message: 'far' }],
  };
  const checks = RESOURCE_TYPES.tool.checks as unknown[];
  checks.push(far);
  try {
    const change: Change = changeOf({
      edits: [rewriting(PATHS.skill, BASE[PATHS.skill], BASE[PATHS.skill].replace('closely', 'on'))],
    });
    expect(compareStates(open(BASE), change).later()).toMatchObject([{ message: 'far' }]);
  } finally {
    checks.pop();
  }
});

test("on every rule's examples, a confined check reads nothing out of its bounds", () => {
  const examples = RULES.flatMap(({ failing, fixed }) => [failing, fixed]).filter(
    (files) => typeof files !== 'function',
  );
  for (const files of [exampleFiles(), ...examples.map((example) => ({ ...BASE, ...example }))]) {
    const [disk, known] = [memoryDisk(files), projectOf(files)];
    for (const resource of allResources(known)) {
      const read = new Set<string>();
      const project = openProject('/project', { disk: { ...disk, read: (path) => (read.add(path), disk.read(path)) } });
      settingsOf(project);
      diagnosticsOf(project, resource);
      const unseen = [...read].filter((path) => !couldSee(known, changeOf({ edits: [rewriting(path)] }))(resource));
      expect(unseen, `${resource.kind} ${resource.id}`).toEqual([]);
    }
  }
});
