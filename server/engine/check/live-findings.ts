import { groupBy } from '../base/data.ts';
import { diagnosticsOf } from './resource.ts';
import { compareReported, type Finding, findingsOf } from './findings.ts';
import { NONE } from '../model/facts.ts';
import { RETRIEVAL_FILE, type Resource, soleResource } from '../model/layout.ts';
import { PerResource } from '../model/per-resource.ts';
import type { Project } from '../model/project.ts';
import { symbolKey } from '../model/reference.ts';
import { resourcesOf } from '../model/resources.ts';
import { checkersOf } from '../model/fragments.ts';
import { readMarksOf } from '../model/usage.ts';
import { hintsOf } from './hints.ts';

/** So many resources are read again in a moment. */
const FEW_RESOURCES = 10;

const shownFileOf = ({ diagnostic }: Finding): string => diagnostic.shownOn ?? diagnostic.file;

const traces = new WeakMap<Project, PerResource<readonly Finding[]>>();

/** What each resource's checks read when they last ran, if the project's findings are being kept. */
export function tracesOf(project: Project): Pick<PerResource<unknown>, 'reachedFrom'> | undefined {
  return traces.get(project);
}

/** The findings of a project whose files change, by the file that an editor shows them on. */
export class LiveFindings {
  readonly #project: Project;
  readonly #byResource: PerResource<readonly Finding[]>;
  readonly #hints: PerResource<readonly Finding[]> | undefined;
  /** A hint may need every file. They are read in slices first, and until then none holds up a file's own findings. */
  readonly #marks: PerResource<unknown>;
  #hasReadAll = false;
  readonly #byFile = new Map<string, Map<string, Finding[]>>();
  #touchedFiles = new Set<string>();

  /** With `onFailure`, a resource whose check throws has no findings until one of its files changes. */
  constructor(project: Project, onFailure?: (error: unknown) => void, { withHints = false } = {}) {
    this.#project = project;
    const keep = (name: string, find: (resource: Resource) => readonly Finding[]): PerResource<readonly Finding[]> =>
      new PerResource<readonly Finding[]>(project, {
        compute(resource) {
          try {
            return find(resource);
          } catch (error) {
            if (!onFailure) throw error;
            onFailure(error);
            // A computation that threw has recorded none of what it read.
            for (const file of project.filesOf(resource)) project.store.file(file);
            return [];
          }
        },
        changed: (resource, before = [], after = []) => this.#replace(name + symbolKey(resource), before, after),
      });
    this.#byResource = keep('', (resource) => findingsOf(project, diagnosticsOf(project, resource)));
    this.#hints = withHints ? keep('hints ', (resource) => hintsOf(project, resource)) : undefined;
    this.#marks = keep('marks ', (resource) => (readMarksOf(project, resource), NONE));
    traces.set(project, this.#byResource);
  }

  get progress(): { done: number; total: number } {
    const total = this.#byResource.size;
    return { done: total - this.#byResource.outdatedCount, total };
  }

  /** Checks what is out of date until all is done, and then returns true, or until `shouldPause` says so. */
  update(shouldPause?: () => boolean, mustWait?: (resource: Resource) => boolean): boolean {
    if (!this.#byResource.updateAll(shouldPause, mustWait)) return false;
    this.#hasReadAll = true;
    if (!this.#hints) return true;
    // An Ability's marks are made of its Nodes'.
    this.#marks.updateAll(shouldPause, ({ kind }) => kind === 'ability');
    if (this.#marks.outdatedCount > 0 && shouldPause?.()) return false;
    return this.#marks.updateAll(shouldPause) && this.#hints.updateAll(shouldPause, mustWait);
  }

  /** A file's findings as of now. It checks only that file's resource, however much else is waiting. */
  in(file: string): Finding[] {
    for (const owner of this.#ownersOf(file)) {
      this.#byResource.update(owner);
      if (this.#hints && this.#hasReadAll && this.#marks.outdatedCount <= FEW_RESOURCES) this.#hints.update(owner);
    }
    return this.known(file);
  }

  /** A file's findings as last checked. */
  known(file: string): Finding[] {
    return [...(this.#byFile.get(file)?.values() ?? [])].flat().sort((a, b) => compareReported(a.reported, b.reported));
  }

  /** The files that had findings when last checked. */
  files(): string[] {
    return [...this.#byFile.keys()];
  }

  /** The files whose findings may have changed since the last call. */
  takeTouchedFiles(): Set<string> {
    const touched = this.#touchedFiles;
    this.#touchedFiles = new Set();
    return touched;
  }

  #ownersOf(file: string): Resource[] {
    if (file === RETRIEVAL_FILE) return [soleResource('retrieval'), ...resourcesOf(this.#project, 'knowledge')];
    return checkersOf(this.#project, file);
  }

  #replace(owner: string, before: readonly Finding[], after: readonly Finding[]): void {
    for (const file of new Set(before.map(shownFileOf))) {
      this.#touchedFiles.add(file);
      const owners = this.#byFile.get(file);
      if (owners?.delete(owner) && owners.size === 0) this.#byFile.delete(file);
    }
    for (const [file, findings] of groupBy(after, shownFileOf)) {
      this.#touchedFiles.add(file);
      this.#byFile.set(file, (this.#byFile.get(file) ?? new Map()).set(owner, findings));
    }
  }
}
