import { mainFileOf } from './layout.ts';
import type { Project } from './project.ts';
import type { SchemaKind } from '../base/kinds.ts';
import type { YamlNode } from '../syntax/yaml/tree.ts';
import { View } from './view.ts';
import { type Notation, OUR_NOTATION } from './notation.ts';

/** `viewOf`, or one that also reads a half-typed file. */
export type Viewer = <Kind extends SchemaKind>(project: Project, kind: Kind, id?: string) => View<Kind>;

/** The YAML of a resource's main file. A kind that is one file needs no id. */
export const viewOf: Viewer = (project, kind, id = '') => {
  const file = mainFileOf({ kind, id });
  return (project.facts(file).view ?? new View(file, project.spellingOf(kind))) as View<typeof kind>;
};

/** None for a file that holds no YAML of ours. */
export function viewOfFile(project: Project, file: string): View | undefined {
  const kind = project.fileTypeAt(file)?.schema;
  return kind && (project.facts(file).view ?? new View(file, project.spellingOf(kind)));
}

/** A file's YAML as it is written, for what treats every key alike. */
export function yamlTreeOf(project: Project, file: string): YamlNode | undefined {
  return project.facts(file).view?.tree;
}

/** The same as plain values. */
export function writtenDataOf(project: Project, file: string): unknown {
  return project.facts(file).view?.written;
}

/** How a file writes the name of a tool or an output. */
export function notationIn(project: Project, file: string): Notation {
  const kind = project.fileTypeAt(file)?.schema;
  return kind ? project.spellingOf(kind).notation : OUR_NOTATION;
}
