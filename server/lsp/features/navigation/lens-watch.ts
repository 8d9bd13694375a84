import { CodeLensRefreshRequest, type Location } from 'vscode-languageserver';
import { effectiveUsesOf } from '../../../engine/api/editor.ts';
import { type Project, type SymbolId, symbolKey } from '../../../engine/api/index.ts';
import type { FeatureContext } from '../../feature.ts';
import { mapInSlices } from '../../slices.ts';
import { usesIndexed } from './cursor.ts';

/** A pause in typing. */
const QUIET_MS = 300;

export function locationsOfUses(context: FeatureContext, project: Project, symbol: SymbolId): Promise<Location[]> {
  return mapInSlices(effectiveUsesOf(project, symbol), (use) => context.locationOf(project, use));
}

interface ShownLens {
  readonly file: string;
  readonly symbol: SymbolId;
  /** As JSON, which is smaller and quicker to compare. */
  readonly locations: string;
}

/** Asks the client to refresh its lenses, but only when one that it shows has become wrong. */
class LensWatch {
  readonly #context: FeatureContext;
  readonly #shown = new WeakMap<Project, Map<string, ShownLens>>();
  readonly #timers = new Map<Project, NodeJS.Timeout>();

  constructor(context: FeatureContext) {
    this.#context = context;
    context.onProjectChanged((project) => this.#schedule(project));
  }

  remember(project: Project, file: string, symbol: SymbolId, locations: readonly Location[]): void {
    const shown = this.#shown.get(project) ?? new Map<string, ShownLens>();
    this.#shown.set(
      project,
      shown.set(`${file}\0${symbolKey(symbol)}`, { file, symbol, locations: JSON.stringify(locations) }),
    );
  }

  #schedule(project: Project): void {
    if (!this.#shown.get(project)?.size) return;
    clearTimeout(this.#timers.get(project));
    // A client that fails to refresh only keeps its old counts.
    const timer = setTimeout(() => void this.#check(project).catch(() => {}), QUIET_MS);
    this.#timers.set(project, timer.unref());
  }

  async #check(project: Project): Promise<void> {
    const context = this.#context;
    this.#timers.delete(project);
    await usesIndexed(context, project);
    const shown = this.#shown.get(project) ?? new Map<string, ShownLens>();
    let isOutdated = false;
    for (const [key, lens] of shown) {
      if (!context.openFiles(project).has(lens.file)) {
        shown.delete(key);
        continue;
      }
      const locations = JSON.stringify(await locationsOfUses(context, project, lens.symbol));
      isOutdated ||= locations !== lens.locations;
      shown.set(key, { ...lens, locations });
    }
    if (isOutdated) await context.sendRequest(CodeLensRefreshRequest.type);
  }
}

const watches = new WeakMap<FeatureContext, LensWatch>();

/** Nothing for a client that cannot be asked to refresh. */
export function lensWatchOf(context: FeatureContext): LensWatch | undefined {
  if (!context.client.capabilities.workspace?.codeLens?.refreshSupport) return undefined;
  if (!watches.has(context)) watches.set(context, new LensWatch(context));
  return watches.get(context);
}
