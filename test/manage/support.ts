import { expect } from 'vitest';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { applyEdits, BOM } from '../../server/engine/base/text.ts';
import type { FileEdit, Plan } from '../../server/engine/base/change.ts';
import { checkPlan } from '../../server/engine/check/check-plan.ts';
import { relocator } from '../../server/engine/base/relocation.ts';
import type { Project } from '../../server/engine/model/project.ts';
import { type Files, parseFixture, projectOf } from '../support/fixture.ts';

type Planner<Details> = (project: Project) => Plan<Details>;

export function withEdits(files: Files, edits: readonly FileEdit[]) {
  const edited = { ...files };
  for (const { path, before, edits: inFile } of edits) {
    edited[path] = (files[path].startsWith(BOM) ? BOM : '') + applyEdits(before, inFile);
  }
  return edited;
}

/** Plans and checks a write in memory. `changed` holds only the files whose text is new. */
export function write<Details>(fixture: string | Files, planner: Planner<Details>) {
  const before = typeof fixture === 'string' ? parseFixture(fixture).files : fixture;
  const project = projectOf(before);
  const plan = planner(project);
  const notices = [...plan.notices, ...checkPlan(project, plan)];
  const relocate = relocator(plan.change);
  const files: Files = {};
  const changed: Files = {};
  for (const [path, text] of Object.entries(withEdits(before, plan.change.edits))) {
    const to = relocate(path);
    if (to !== undefined) files[to] = text;
    if (to !== undefined && text !== before[path]) changed[to] = text;
  }
  for (const { path, content } of plan.change.creations) files[path] = changed[path] = String(content);
  const said = notices.map(({ code, file, line }) => (file ? `${code} ${file}:${line}` : code));
  return { files, changed, notices, said, details: plan.details, change: plan.change };
}

/** The refusal that a write meets, as `code: message`. */
export function refusal(fixture: string | Files, planner: Planner<unknown>) {
  try {
    write(fixture, planner);
  } catch (error) {
    if (error instanceof Refusal) return `${error.code}: ${error.message}`;
    throw error;
  }
  return expect.unreachable('The write went ahead.');
}
