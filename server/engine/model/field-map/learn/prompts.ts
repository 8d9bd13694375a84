import { groupBy, recordAt } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { nearMisses } from '../../../base/near-miss.ts';
import { quoted, type Location } from '../../../base/text.ts';
import { ELEMENT } from '../../../syntax/template/uses.ts';
import { CONFIG, NODE } from '../../fields.ts';
import { promptFileOf } from '../../fragments.ts';
import { type Resource, soleResource } from '../../layout.ts';
import type { Project } from '../../project.ts';
import { OUR_ROOTS, SCOPE_ROOTS, type ScopeRoot } from '../../prompt-scope.ts';
import { readTemplate } from '../../readers/prompt.ts';
import { resourcesOf } from '../../resources.ts';
import { templateGlobalsOf } from '../../settings.ts';
import { ABILITY_FIELDS } from '../../symbols.ts';
import { viewOf } from '../../views.ts';
import { TOP } from '../place.ts';
import { fieldMapOf } from '../spellings.ts';
import type { Line } from './lines.ts';
import { bestOf, spread } from './spot.ts';
import { likeness } from './words.ts';

/** One path that a prompt reads. */
interface Read extends Location {
  readonly holder: Resource;
  readonly path: readonly string[];
}

const DEEPEST_ROOT = 3;

/** What the prompts read, whatever that is. Of a large project, a sample. */
export class PromptReads {
  readonly #project: Project;
  readonly #byHolder = new Map<string, readonly Read[]>();
  #all: readonly Read[] | undefined;
  #names: ReadonlySet<string> | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  get all(): readonly Read[] {
    return (this.#all ??= [soleResource('prompt'), ...spread(resourcesOf(this.#project, 'node'))].flatMap((holder) =>
      this.#of(holder),
    ));
  }

  /** Each name in a path that is not read as one of ours. */
  get names(): ReadonlySet<string> {
    return (this.#names ??= new Set(this.all.flatMap(({ path }) => (path[0] === OUR_ROOTS.inputs[0] ? [] : path))));
  }

  reads(holder: Resource, name: string): boolean {
    return this.#of(holder).some(({ path }) => path.includes(name));
  }

  #of(holder: Resource): readonly Read[] {
    const file = promptFileOf(this.#project, holder) ?? '';
    const reads =
      this.#byHolder.get(file) ??
      readTemplate(this.#project.store.text(file) ?? '').uses.map(({ prefix, segments }) => ({
        holder,
        file,
        start: segments[0]?.start ?? 0,
        end: segments.at(-1)?.end ?? 0,
        path: [...prefix, ...segments.map(({ name }) => name)],
      }));
    this.#byHolder.set(file, reads);
    return reads;
  }
}

/** The names by which prompts read each root. `project` has the rest of the map in effect. */
export function promptLines(project: Project, prompts: PromptReads): Line[] {
  const config = viewOf(project, 'config');
  const { roots } = fieldMapOf(project);
  const membersOf = (root: ScopeRoot, { kind, id }: Resource): string[] => {
    if (root === 'inputs')
      return kind === 'node' ? Object.keys(viewOf(project, 'node', id).get(NODE.inputs) ?? {}) : [];
    return root === 'abilities' ? [] : Object.keys(recordAt(config.raw(CONFIG[root])));
  };
  const depthOf = (root: ScopeRoot, { holder, path }: Read): number => {
    if (root !== 'abilities') return path.findIndex((name) => membersOf(root, holder).includes(name));
    const depth = holder.kind === 'prompt' ? path.indexOf(ELEMENT) : -1;
    const isVariable = path.some((name) => membersOf('variables', holder).includes(name));
    return depth > 0 && !isVariable && ABILITY_FIELDS.some((field) => field === path[depth + 1]) ? depth : -1;
  };
  const reads = prompts.all.filter(({ path }) => !templateGlobalsOf(project).includes(path[0] ?? ''));
  const votes = reads.flatMap((read) => {
    const found = SCOPE_ROOTS.map((root) => ({ root, read, depth: depthOf(root, read) }))
      .filter(({ depth }) => depth >= 0 && depth <= DEEPEST_ROOT && !read.path.slice(0, depth).includes(ELEMENT))
      .map((vote) => ({ ...vote, place: read.path.slice(0, vote.depth).join('.') || TOP }));
    // A name that two roots have counts for the one that its path speaks of, and else for the inputs.
    const best = bestOf(
      found,
      ({ root, place, depth }) =>
        9 - depth + (place === roots[root].join('.') ? 9 : likeness(root, place) * 3) + Number(root === 'inputs') / 2,
    );
    return best ?? [];
  });
  return [...groupBy(votes, ({ root }) => root)].flatMap(([root, own]): Line | [] => {
    const ours = OUR_ROOTS[root].join('.');
    const groups = groupBy(own, ({ place }) => place);
    const won = bestOf([groups.get(ours) ?? [], ...groups.values()], ({ length }) => length) ?? [];
    const [first] = won;
    if (
      !first ||
      first.place === ours ||
      roots[root] !== OUR_ROOTS[root] ||
      (groups.has(ours) && won.length < 3 * (groups.get(ours)?.length ?? 0))
    )
      return [];
    const isRespelt = Object.keys(fieldMapOf(project).kinds).length > 0;
    const isOtherRoot = SCOPE_ROOTS.some(
      (other) => other === first.place && votes.some((vote) => vote.root === other && vote.place === other),
    );
    const isSlip =
      won.length === 1 &&
      (nearMisses(first.place, [ours]).length > 0 ? !(isRespelt && likeness(root, first.place) === 1) : isOtherRoot);
    if (isSlip || !/^[\p{XID_Continue}.]+$/u.test(first.place)) return [];
    const example = quoted(first.read.path.filter((name) => name !== ELEMENT).join('.'));
    const evidence = t(
      `Prompts read the ${root} so, as in ${example}.`,
      `Prompt 以这种方式读取 ${root}，例如 ${example}。`,
    );
    return { section: 'prompt', keys: [root], value: first.place, evidence, location: first.read };
  });
}
