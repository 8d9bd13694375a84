import { t } from '../../base/language.ts';
import { isWithin, joinPath, isIgnoredName } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import { findPath, walk } from '../../db/walk.ts';
import { rangeOf } from '../../check/findings.ts';
import { knowledgeEntryOf } from '../../model/knowledge-sources.ts';
import {
  abilityOf,
  CONFIG_FILE,
  folderOf,
  mainFileOf,
  POLICY_FILE,
  RETRIEVAL_FILE,
  type Resource,
  resourceAt,
} from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type Reference, type SymbolId, splitMember, symbolKey } from '../../model/reference.ts';
import { isOptional, unresolvedPart } from '../../model/resolve.ts';
import { nodesOf } from '../../model/resources.ts';
import { accessOf, grantsBy } from '../../model/access.ts';
import type { FolderKind } from '../../base/kinds.ts';
import { fragmentsOf } from '../../model/fragments.ts';
import { dottedKeys, unreadKeysOf } from '../../model/unread.ts';

/** Something that is required or named, and does not exist. */
export interface Missing extends SymbolId {
  /** Where it is named; absent for a required file. */
  readonly file?: string;
  readonly line?: number;
}

export interface Needs {
  /** Each file with its reasons, the most needed first. */
  readonly files: ReadonlyMap<string, ReadonlySet<string>>;
  readonly tools: ReadonlySet<string>;
  readonly missing: readonly Missing[];
}

/** What it takes to work on an Ability, with its Nodes, or on one Node. */
export function needsOf(project: Project, subject: Resource<'ability' | 'node'>): Needs {
  const needs = new Collector(project);
  const ability = { kind: 'ability', id: abilityOf(subject.id) } as const;
  const owners = subject.kind === 'node' ? [subject] : [subject, ...nodesOf(project, subject.id)];
  for (const owner of owners) needs.addOwnFiles(owner);
  if (subject.kind === 'node') {
    needs.add(
      mainFileOf(ability),
      t(`Ability ${ability.id}: what it grants to its Nodes`, `Ability ${ability.id}：它授予各 Node 的资源`),
    );
  }
  for (const owner of owners) needs.addFragments(owner);
  for (const owner of owners) {
    for (const file of project.filesOf(owner)) {
      // An Ability's Nodes are all here already, and would each gain a reason for every neighbour.
      for (const reference of project.facts(file).references) needs.addNamed(reference, owner, owners.length === 1);
    }
  }
  if (subject.kind === 'node') {
    const grants = project.facts(mainFileOf(ability)).references.filter(({ target }) => target.kind !== 'node');
    for (const reference of grants) needs.addNamed(reference, ability, false);
  }
  for (const owner of subject.kind === 'node' ? [subject, ability] : owners) needs.addUnread(owner);
  const grants =
    subject.kind === 'node' ? accessOf(project, subject.id) : owners.flatMap((owner) => grantsBy(project, owner));
  return needs.finish(new Set(grants.flatMap(({ kind, id }) => (kind === 'tool' ? id : []))));
}

class Collector {
  readonly #project: Project;
  readonly #files = new Map<string, Set<string>>();
  readonly #skills = new Set<string>();
  readonly #missing = new Map<string, Missing>();
  readonly #seen = new Set<string>();

  constructor(project: Project) {
    this.#project = project;
  }

  add(file: string, reason: string): void {
    const entry = this.#project.store.entry(file);
    if (entry && entry.kind !== 'folder') this.#files.set(file, (this.#files.get(file) ?? new Set()).add(reason));
    else this.#missing.set(symbolKey({ kind: 'file', id: file }), { kind: 'file', id: file });
  }

  addOwnFiles(owner: Resource<FolderKind>): void {
    const { store, types } = this.#project;
    const folder = folderOf(owner);
    const [{ label, files }, { id }] = [types[owner.kind], owner];
    const reason = t(`${label} ${id}: its own file`, `${label} ${id}：自身的文件`);
    for (const { name, required } of files) {
      if (required || store.entry(joinPath(folder, name))) this.add(joinPath(folder, name), reason);
    }
    for (const { kind, path } of walk(store, folder)) {
      if (kind === 'file' && resourceAt(path)?.kind === owner.kind) this.add(path, reason);
    }
  }

  addFragments(owner: Resource): void {
    const { files, inclusions, reads } = fragmentsOf(this.#project, owner);
    for (const file of files)
      this.add(file, t(`Node ${owner.id}: a fragment of its prompt`, `Node ${owner.id}：其 Prompt 的片段`));
    for (const {
      include,
      choices: [first],
      fragment,
    } of inclusions)
      if (first?.status === 'missing' && fragment === undefined && !include.ignoresMissing)
        this.#addMissing(first.reference);
    for (const read of reads) this.addNamed(read, owner, false);
  }

  addNamed(reference: Reference, owner: Resource, withNodes: boolean): void {
    const unresolved = unresolvedPart(this.#project, reference);
    if (unresolved) this.#addMissing(unresolved);
    // Where only the last part is wrong, the file that could declare it is still needed.
    if (unresolved && (unresolved !== reference || !MEMBER_KINDS.has(reference.target.kind))) return;
    const { kind, id } = reference.target;
    if (kind === 'variable') this.add(CONFIG_FILE, t('Config: values that a prompt reads', 'Config：Prompt 读取的值'));
    else if (kind === 'node' || kind === 'output') {
      if (withNodes) this.#addNode(reference, owner);
    } else if (!this.#seen.has(symbolKey(reference.target))) {
      this.#seen.add(symbolKey(reference.target));
      const ability = owner.id;
      const how =
        owner.kind === 'ability'
          ? t(`granted by Ability ${ability}`, `由 Ability ${ability} 授予`)
          : t(`named by Node ${owner.id}`, `由 Node ${owner.id} 引用`);
      this.#addResource({ kind, id }, how);
    }
  }

  /** A project in another spelling may grant under any key, so what such a key names is not left out in silence. */
  addUnread(owner: Resource): void {
    for (const { path, names } of unreadKeysOf(this.#project, mainFileOf(owner))) {
      const key = quoted(dottedKeys(path));
      const how = t(`named under ${key}, whose meaning is not known`, `出现在含义未知的 ${key} 下`);
      for (const symbol of names) if (!this.#seen.has(symbolKey(symbol))) this.#addResource(symbol, how);
    }
  }

  finish(tools: ReadonlySet<string>): Needs {
    if (tools.size > 0) this.add(POLICY_FILE, t('Policy: the controls of its tools', 'Policy：所用工具的控制方式'));
    for (const skill of this.#skills) this.#addSkillFiles(skill);
    return { files: this.#files, tools, missing: [...this.#missing.values()] };
  }

  #addMissing(reference: Reference): void {
    const { target, site } = reference;
    const mayBeAbsent = isOptional(reference) || (site.form === 'template' && site.guarded) || target.kind === 'global';
    if (mayBeAbsent || this.#missing.has(symbolKey(target))) return;
    const { file, line } = rangeOf(this.#project, reference);
    this.#missing.set(symbolKey(target), { ...target, file, line });
  }

  #addNode({ target, qualifier }: Reference, owner: Resource): void {
    const { kind, id } = target.kind === 'output' ? (qualifier?.target ?? target) : target;
    if (kind !== 'node' || id === owner.id) return;
    const reason =
      target.kind === 'output'
        ? t(`Node ${id}: gives it input`, `Node ${id}：为它提供输入`)
        : t(`Node ${id}: runs before it`, `Node ${id}：先于它执行`);
    this.add(mainFileOf({ kind, id }), reason);
  }

  #addResource({ kind, id }: SymbolId, how: string): void {
    const project = this.#project;
    const reason = (label: string): string => t(`${label} ${id}: ${how}`, `${label} ${id}：${how}`);
    if (kind === 'skill' || kind === 'tool' || kind === 'mcp') {
      for (const file of project.filesOf({ kind, id })) this.add(file, reason(project.types[kind].label));
      if (kind === 'skill') this.#skills.add(id);
    } else if (kind === 'mcp-tool') {
      this.add(mainFileOf({ kind: 'mcp', id: splitMember({ kind, id }).owner }), reason('MCP'));
    } else if (kind === 'knowledge') {
      const path = knowledgeEntryOf(project, id)?.path ?? folderOf({ kind, id });
      this.add(RETRIEVAL_FILE, reason('Knowledge') + t(` (its sources are in ${path})`, `（源文件位于 ${path}）`));
    }
  }

  /** Only those that `SKILL.md` names, and never a hidden file or one outside the Skill. */
  #addSkillFiles(id: string): void {
    const skill = { kind: 'skill', id } as const;
    const { store } = this.#project;
    for (const { target } of this.#project.facts(mainFileOf(skill)).references) {
      const path = target.kind === 'file' ? findPath(store, target.id) : undefined;
      if (path === undefined || store.entry(path)?.kind !== 'file') continue;
      if (isWithin(folderOf(skill), path) && !path.split('/').some(isIgnoredName))
        this.add(path, t(`Skill ${id}: named in its SKILL.md`, `Skill ${id}：其 SKILL.md 引用的文件`));
    }
  }
}

const MEMBER_KINDS = new Set(['variable', 'output', 'mcp-tool']);
