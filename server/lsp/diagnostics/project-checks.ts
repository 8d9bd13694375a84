import {
  allResources,
  readNodesInSteps,
  referenceIndexOf,
  resourceAt,
  warmScriptParsers,
} from '../../engine/api/index.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import { hasScripts, loadParsers, waitsForParsers } from './parsers.ts';

/** Starting the worker takes CPU from the first diagnostic, so that gets a head start if there is other work. */
const SLICES_BEFORE_PARSERS = 20;
/** An edited script waits behind at most one batch in the worker. */
const PREFETCH_BATCH = 25;

/** The order in which one project is checked: open files, then the rest, and its scripts once they are parsed. */
export class ProjectChecks {
  readonly #served: ServedProject;
  readonly #wake: () => void;
  #openFiles = new Set<string>();
  #unlisted: Iterator<void> | undefined;
  #isListed = false;
  #scripts: 'unread' | 'parsing' | 'parsed' = 'unread';
  #slices = 0;
  #isChecked = false;
  #isIndexed = false;

  /** `wake` is called when work that had to wait can go on. */
  constructor(served: ServedProject, wake: () => void) {
    this.#served = served;
    this.#wake = wake;
  }

  get isChecked(): boolean {
    return this.#isChecked;
  }

  get progress(): { done: number; total: number } {
    return this.#isListed ? this.#served.findings.progress : { done: 0, total: 0 };
  }

  changed(): void {
    this.#openFiles = new Set(this.#served.documents.keys());
    this.#isChecked = false;
    this.#isIndexed = false;
  }

  /** Whether a file cannot be checked yet. If so, `wake` is called when it can. */
  mustWait(file: string): boolean {
    const { project, recovery } = this.#served;
    if (recovery) return true;
    const waits = waitsForParsers(project, resourceAt(file));
    if (waits) void loadParsers().then(this.#wake);
    return waits;
  }

  /** Each of these three works until it is told to pause, and then returns true, or until it can do no more. */
  checkOpenFiles(shouldPause: () => boolean): boolean {
    for (const file of this.#openFiles) {
      if (this.mustWait(file)) continue;
      this.#openFiles.delete(file);
      this.#served.findings.in(file);
      if (shouldPause()) return true;
    }
    return false;
  }

  checkRest(shouldPause: () => boolean): boolean {
    if (this.#isChecked || this.#served.recovery) return false;
    if (!this.#isListed && this.#listNodes(shouldPause)) return true;
    if (this.#scripts === 'parsed') {
      this.#isChecked = this.#served.findings.update(shouldPause);
      return !this.#isChecked;
    }
    const { project, findings } = this.#served;
    findings.update(shouldPause, (resource) => hasScripts(project, resource));
    const hasMore = shouldPause();
    if (this.#scripts === 'unread' && (!hasMore || ++this.#slices >= SLICES_BEFORE_PARSERS)) {
      this.#scripts = 'parsing';
      void this.#parseScripts().finally(() => {
        this.#scripts = 'parsed';
        this.#wake();
      });
    }
    return hasMore;
  }

  index(shouldPause: () => boolean): boolean {
    if (this.#isIndexed || !this.#isChecked) return false;
    this.#isIndexed = referenceIndexOf(this.#served.project).update(shouldPause);
    return !this.#isIndexed;
  }

  /** The engine would list them all in one step, which is long in a large project. */
  #listNodes(shouldPause: () => boolean): boolean {
    const steps = (this.#unlisted ??= readNodesInSteps(this.#served.project));
    while (!steps.next().done) if (shouldPause()) return true;
    this.#isListed = true;
    return false;
  }

  /** Has the worker parse them all, and load the other languages' parsers, while this thread goes on. */
  async #parseScripts(): Promise<void> {
    const { project } = this.#served;
    await loadParsers();
    const resources = allResources(project).filter((resource) => hasScripts(project, resource));
    for (let start = 0; start < resources.length; start += PREFETCH_BATCH) {
      for (const resource of resources.slice(start, start + PREFETCH_BATCH))
        project.types[resource.kind].prefetch?.(project, resource);
      await warmScriptParsers();
    }
  }
}
