import { posix } from 'node:path';
import { stringAt } from '../../base/data.ts';
import { isAbsolutePath, parentOf } from '../../base/paths.ts';
import type { Span } from '../../base/text.ts';
import { findPath } from '../../db/walk.ts';
import { RETRIEVAL_FILE, SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';
import { relativePathOf } from '../../syntax/markdown/link-path.ts';
import { factsForEditing, referencesForEditing } from '../half-typed.ts';
import { isFile, targetOf, fieldTarget } from './targets.ts';
import { View } from '../../model/view.ts';
import { type Field, SETTINGS, RETRIEVAL } from '../../model/fields.ts';
import { namesOf } from '../../model/values.ts';
import { schemaFieldOf } from '../../model/settings.ts';

export interface Link extends Span {
  /** A file or folder of the project that exists. */
  readonly path: string;
}

/** The paths that a file writes. Names of resources are no links: they have definitions. */
export function linksIn(project: Project, file: string): Link[] {
  const written = referencesForEditing(project, file).flatMap((reference) => linkOf(project, reference) ?? []);
  const { view } = factsForEditing(project, file);
  const values = view ? pathFieldsIn(view).flatMap((field) => valueLink(project, view, field) ?? []) : [];
  return [...written, ...values].sort((a, b) => a.start - b.start);
}

function linkOf(project: Project, { file, target, site }: Reference): Link | undefined {
  if (target.kind === 'file') return linkTo(site, findPath(project.store, target.id));
  if (site.form !== 'link') return undefined;
  const written = posix.join(parentOf(file), relativePathOf(site.link.url) ?? '').replace(/\/$/, '');
  const path = findPath(project.store, written);
  // An editor cannot open a Node's folder, so that link leads to its main file.
  return linkTo(
    site.link.destination,
    path === undefined || isFile(project, path) ? path : targetOf(project, target)?.file,
  );
}

function linkTo({ start, end }: Span, path: string | undefined): Link | undefined {
  return path === undefined ? undefined : { start, end, path };
}

/** The YAML values that are paths from the root. */
function pathFieldsIn(view: View): Field<string>[] {
  if (view.file === SETTINGS_FILE) return namesOf(view.get(SETTINGS.schemas)).map(schemaFieldOf);
  return view.file === RETRIEVAL_FILE
    ? namesOf(view.get(RETRIEVAL.knowledge)).map((id) => RETRIEVAL.knowledge.at(id).path)
    : [];
}

function valueLink(project: Project, view: View, field: Field<string>): Link | undefined {
  const written = stringAt(view.raw(field));
  const span = fieldTarget(view, field, 'value');
  if (!span || !written || isAbsolutePath(written)) return undefined;
  return linkTo(span, findPath(project.store, posix.normalize(written.replaceAll('\\', '/')).replace(/\/$/, '')));
}
