import { accessOf, fullPath } from './paths.ts';
import type { Path, Scope } from './scope.ts';
import type { Expression, Step } from './tree.ts';

const isDefault = (step: Step): boolean => step.kind === 'filter' && (step.name === 'default' || step.name === 'd');

/** The outcome of this test that shows its subject to be there; undefined for any other step. */
function outcomeWhenDefined(step: Step): boolean | undefined {
  if (step.kind !== 'test' || (step.name !== 'defined' && step.name !== 'undefined')) return undefined;
  return (step.name === 'defined') !== step.negated;
}

/** Whether these steps allow for the value before them to be missing. */
export function allowsMissing(steps: readonly Step[]): boolean {
  const step = steps.find(({ kind }) => kind === 'filter' || kind === 'test');
  return step !== undefined && (isDefault(step) || outcomeWhenDefined(step) !== undefined);
}

interface PathNode {
  readonly children: Map<string, PathNode>;
  /** How many guards in force end here, and how many lead through here. */
  ending: number;
  passing: number;
}

const pathNode = (): PathNode => ({ children: new Map(), ending: 0, passing: 0 });

/** The paths that the tests around the current place have shown to be defined. */
export class Guards {
  readonly #root = pathNode();
  readonly #inForce: Path[] = [];

  constructor(inForce: readonly Path[] = []) {
    for (const path of inForce) this.#add(path);
  }

  get inForce(): Path[] {
    return [...this.#inForce];
  }

  /** Whatever `walk` assumes holds only until it returns. */
  during(walk: () => void): void {
    const before = this.#inForce.length;
    walk();
    for (const path of this.#inForce.splice(before)) this.#count(path, -1);
  }

  /** True for a tested path, for what is below it, and for what leads to it. */
  covers(path: Path): boolean {
    let node: PathNode | undefined = this.#root;
    for (const key of path) {
      node = node.children.get(key);
      if (!node) return false;
      if (node.ending > 0) return true;
    }
    return node.passing > 0;
  }

  /** Learns what must be defined if `test` came out as `outcome`, or, with none, whichever way it came out. */
  assume(test: Expression, outcome: boolean | undefined, scope: Scope): void {
    switch (test.kind) {
      case 'not':
        return this.assume(test.operand, outcome === undefined ? undefined : !outcome, scope);
      case 'and':
      case 'or':
        if (outcome === (test.kind === 'and'))
          for (const operand of test.operands) this.assume(operand, outcome, scope);
        return;
      case 'operation':
      case 'list':
      case 'dict':
        // `x | default("") != ""` tests for x, but which way round only running it would tell.
        for (const operand of test.operands) this.assume(operand, undefined, scope);
        return;
      case 'in': {
        const access = accessOf(test.container, scope);
        if (outcome && test.item.kind === 'string' && access?.rest.length === 0)
          this.#add([...fullPath(access), test.item.value.name]);
        return;
      }
      case 'chain': {
        const access = accessOf(test, scope);
        const step = access?.rest.find(({ kind }) => kind === 'filter' || kind === 'test');
        if (!access || !step) return;
        const proving = isDefault(step) ? true : outcomeWhenDefined(step);
        if (proving !== undefined && (outcome === undefined || outcome === proving)) this.#add(fullPath(access));
        return;
      }
      default:
    }
  }

  #add(path: Path): void {
    this.#inForce.push(path);
    this.#count(path, 1);
  }

  #count(path: Path, change: number): void {
    let node = this.#root;
    for (const key of path) {
      const child = node.children.get(key) ?? pathNode();
      node.children.set(key, child);
      child.passing += change;
      node = child;
    }
    node.ending += change;
  }
}
